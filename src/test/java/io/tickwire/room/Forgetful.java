package io.tickwire.room;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** For a room of which nothing is kept. */
public final class Forgetful implements Keeper {
    @Override
    public boolean owns() {
        return true;
    }

    @Override
    public boolean isWritable() {
        return true;
    }

    @Override
    public void offer(Supplier<byte[]> checkpoint) {}

    @Override
    public CompletableFuture<Void> commit(Supplier<byte[]> checkpoint) {
        return CompletableFuture.completedFuture(null);
    }
}
