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
    enum Duty {
        LEASE,
        WRITES
    }

    private final Map<Duty, String> problems = new ConcurrentHashMap<>();

    public Optional<String> problem() {
        return Stream.of(Duty.values())
                .map(problems::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    public boolean isUp() {
        return problems.isEmpty();
    }

    synchronized void failed(Duty duty, StorageFailure failure) {
        if (isUp()) {
            LOG.log(Level.ERROR, "Storage has failed, and is tried again until it works: " + failure.getMessage());
        }
        problems.put(duty, String.valueOf(failure.getMessage()));
    }

    synchronized void worked(Duty duty) {
        if (problems.remove(duty) != null && isUp()) {
            LOG.log(Level.INFO, "Storage works again");
        }
    }
}
