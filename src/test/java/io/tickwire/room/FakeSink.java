package io.tickwire.room;

import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.RoomCapture;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A sink whose commits end when the test says so. */
final class FakeSink implements CheckpointSink {
    final List<Supplier<byte[]>> offers = new ArrayList<>();
    final List<Supplier<byte[]>> commits = new ArrayList<>();
    CompletableFuture<Void> commit = new CompletableFuture<>();
    CompletableFuture<Void> save = CompletableFuture.completedFuture(null);
    boolean owns = true;
    boolean writable = true;

    @Override
    public boolean owns() {
        return owns;
    }

    @Override
    public boolean isWritable() {
        return writable;
    }

    @Override
    public void offer(RoomCapture checkpoint) {
        offers.add(checkpoint);
    }

    @Override
    public CompletableFuture<Void> save(RoomCapture checkpoint) {
        offers.add(checkpoint);
        return save;
    }

    @Override
    public Optional<Throwable> encodingFailure() {
        return Optional.empty();
    }

    @Override
    public CompletableFuture<Void> commit(RoomCapture checkpoint) {
        commits.add(checkpoint);
        commit = new CompletableFuture<>();
        return commit;
    }

    byte[] lastOffer() {
        return offers.get(offers.size() - 1).get();
    }

    byte[] lastCommit() {
        return commits.get(commits.size() - 1).get();
    }
}
