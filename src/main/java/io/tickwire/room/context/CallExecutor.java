package io.tickwire.room.context;

import io.tickwire.Internal;
import java.time.Duration;
import java.util.concurrent.RunnableFuture;

/** Runs the slow work of all the rooms of a node. */
@Internal
@FunctionalInterface
public interface CallExecutor {
    /** A call that has not ended this long after it was made is cancelled. */
    Duration TIMEOUT = Duration.ofSeconds(30);

    /** Does not block. Throws a {@link java.util.concurrent.RejectedExecutionException} when it has too much. */
    void execute(String roomId, RunnableFuture<?> call);
}
