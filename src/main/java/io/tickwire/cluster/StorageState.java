package io.tickwire.cluster;

import io.tickwire.Internal;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Whether the store works, and if not why. It logs each change and not each failure. Safe for any thread. */
@Internal
public final class StorageState {
    private static final System.Logger LOG = System.getLogger(StorageState.class.getName());

    /** Kept apart, since a full disk may still take a renewal. */
    public enum Duty {
        LEASE,
        CLAIMS,
        WRITES
    }

    private final Map<Duty, String> problems = new ConcurrentHashMap<>();
    private long failures;

    public Optional<String> problem() {
        return Stream.of(Duty.values())
                .map(problems::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    public boolean isUp() {
        return problems.isEmpty();
    }

    boolean hasFailed(Duty duty) {
        return problems.containsKey(duty);
    }

    synchronized long failures() {
        return failures;
    }

    public synchronized void failed(Duty duty, StorageFailure failure) {
        failures++;
        if (isUp()) {
            LOG.log(Level.ERROR, "Storage has failed, and is tried again until it works: " + failure.getMessage());
        }
        problems.put(duty, String.valueOf(failure.getMessage()));
    }

    public synchronized void worked(Duty duty) {
        if (problems.remove(duty) != null && isUp()) {
            LOG.log(Level.INFO, "Storage works again");
        }
    }
}
