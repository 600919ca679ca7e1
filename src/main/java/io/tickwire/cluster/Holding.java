package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.room.Keeper;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One room's row for as long as this node has it: from its insert or claim to the last write. */
@Internal
public final class Holding implements Keeper {
    final StoredRoom room;

    /** False for a room that is never saved. No other node can run such a one, so it needs no lease. */
    final boolean durable;

    final CompletableFuture<Void> ended = new CompletableFuture<>();
    volatile boolean inserted;
    volatile boolean fenced;
    volatile boolean deleted;
    volatile boolean unsaved;

    private final Holdings holdings;
    private final BooleanSupplier tenure;
    private final StorageState storage;

    Holding(StoredRoom room, boolean durable, BooleanSupplier tenure, Holdings holdings, StorageState storage) {
        this.room = room;
        this.durable = durable;
        this.holdings = holdings;
        this.tenure = tenure;
        this.storage = storage;
    }

    @Override
    public boolean owns() {
        return !fenced && (!durable || tenure.getAsBoolean());
    }

    @Override
    public boolean isWritable() {
        return storage.isUp();
    }

    @Override
    public void offer(Supplier<byte[]> checkpoint) {
        holdings.queue.add(new WriteQueue.Entry(this, WriteQueue.Kind.OFFER, () -> save(checkpoint)));
    }

    @Override
    public CompletableFuture<Void> commit(Supplier<byte[]> checkpoint) {
        return enqueue(WriteQueue.Kind.COMMIT, () -> save(checkpoint));
    }

    /** Completes or fails with the first attempt to write it. Attempts go on until one works. */
    public CompletableFuture<Void> release(Optional<Supplier<byte[]>> checkpoint, Optional<String> heir) {
        return enqueue(
                WriteQueue.Kind.LAST,
                () -> Optional.of(new Write.Release(
                        room.id(), room.epoch(), checkpoint.flatMap(last -> holdings.encode(this, last)), heir)));
    }

    public void setAside(String problem) {
        end(new Write.SetAside(room.id(), room.epoch(), problem, false));
    }

    public void delete() {
        deleted = true;
        end(new Write.Delete(room.id(), room.epoch()));
    }

    /** Deletes the row, except that of an unsaved start-up room at a shutdown, which is to begin anew elsewhere. */
    public void close(boolean shutdown) {
        if (shutdown && !durable && room.startupKey().isPresent()) {
            end(new Write.Release(room.id(), room.epoch(), Optional.empty(), Optional.empty()));
        } else {
            delete();
        }
    }

    private Optional<Write> save(Supplier<byte[]> checkpoint) {
        return holdings.encode(this, checkpoint).map(bytes -> new Write.Save(room.id(), room.epoch(), bytes));
    }

    private void end(Write last) {
        holdings.queue.add(new WriteQueue.Entry(this, WriteQueue.Kind.LAST, () -> Optional.of(last)));
    }

    private CompletableFuture<Void> enqueue(WriteQueue.Kind kind, Supplier<Optional<Write>> write) {
        WriteQueue.Entry entry = new WriteQueue.Entry(this, kind, write);
        holdings.queue.add(entry);
        return entry.outcome();
    }
}
