package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Where one room leaves its checkpoints. Called by the thread that ticks it, so no method may block. */
@Internal
public interface Keeper {
    /** False for good once the node's lease is in doubt. From then on another node may run the room. */
    boolean owns();

    /** False while writes are known to fail. */
    boolean isWritable();

    /**
     * Takes the place of any offer that still waits.
     *
     * @param checkpoint encodes it, later and on another thread
     */
    void offer(Supplier<byte[]> checkpoint);

    /**
     * Writes at once. Completes on another thread, or fails with a {@link Refusal}: {@code storage-unavailable} if
     * nothing was written, {@code outcome-unknown} if it may have been.
     */
    CompletableFuture<Void> commit(Supplier<byte[]> checkpoint);
}
