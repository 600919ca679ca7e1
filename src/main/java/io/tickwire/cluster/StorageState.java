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
    public enum Operation {
        LEASE,
        CLAIMS,
        WRITES
    }

    private final Map<Operation, String> problems = new ConcurrentHashMap<>();
    private long failures;

    public Optional<String> problem() {
        return Stream.of(Operation.values())
                .map(problems::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    public boolean isUp() {
        return problems.isEmpty();
    }

    boolean hasFailed(Operation operation) {
        return problems.containsKey(operation);
    }

    synchronized long failures() {
        return failures;
    }

    public synchronized void failed(Operation operation, StorageFailure failure) {
        failures++;
        if (isUp()) {
            LOG.log(Level.ERROR, "Storage has failed, and is tried again until it works: " + failure.getMessage());
        }
        problems.put(operation, String.valueOf(failure.getMessage()));
    }

    public synchronized void worked(Operation operation) {
        if (problems.remove(operation) != null && isUp()) {
            LOG.log(Level.INFO, "Storage works again");
        }
    }
}
