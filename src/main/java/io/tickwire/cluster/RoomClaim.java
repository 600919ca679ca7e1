package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.EncodedSave;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One room's row for as long as this node has it: from its insert or claim to the last write. */
@Internal
public final class RoomClaim implements CheckpointSink {
    private static final System.Logger LOG = System.getLogger(RoomClaim.class.getName());

    private record Waiter(long state, CompletableFuture<Void> saved) {}

    private record Unwritten(long state, Supplier<byte[]> checkpoint) {}

    final StoredRoom room;

    /** False for a room that is never saved. No other node can run such a one, so it needs no lease. */
    final boolean durable;

    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    volatile boolean inserted;
    volatile boolean fenced;
    volatile boolean deleted;

    /** Whether its last write failed. */
    volatile boolean unsaved;

    private final WriteQueue queue;
    private final BooleanSupplier leaseHeld;
    private final StorageState storage;
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private volatile @Nullable Throwable encodingFailure;

    /** Numbers the room's states as they come. The write of one stands for all before it. */
    private long states;

    /** The latest state at the end of a tick, until it is written. */
    private @Nullable Unwritten unwritten;

    private boolean ending;

    RoomClaim(StoredRoom room, boolean durable, BooleanSupplier leaseHeld, WriteQueue queue, StorageState storage) {
        this.room = room;
        this.durable = durable;
        this.queue = queue;
        this.leaseHeld = leaseHeld;
        this.storage = storage;
    }

    public StoredRoom room() {
        return room;
    }

    public boolean isUnsaved() {
        return unsaved;
    }

    /** Completes when the last write has been made. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    @Override
    public boolean owns() {
        return !fenced && (!durable || leaseHeld.getAsBoolean());
    }

    @Override
    public boolean isWritable() {
        return storage.isUp();
    }

    @Override
    public Optional<Throwable> encodingFailure() {
        return Optional.ofNullable(encodingFailure);
    }

    @Override
    public synchronized void offer(Supplier<byte[]> checkpoint) {
        keep(WriteQueue.Kind.OFFER, checkpoint);
    }

    @Override
    public synchronized CompletableFuture<Void> save(Supplier<byte[]> checkpoint) {
        if (ending) {
            return CompletableFuture.failedFuture(StorageFailure.refusal());
        }
        Waiter waiter = new Waiter(states + 1, new CompletableFuture<>());
        waiters.add(waiter);
        keep(WriteQueue.Kind.SAVE, checkpoint);
        return waiter.saved;
    }

    @Override
    public synchronized CompletableFuture<Void> commit(Supplier<byte[]> checkpoint) {
        // The room undoes commands whose effects cannot be encoded, and so need not fail.
        return enqueue(
                        WriteQueue.Kind.COMMIT,
                        ++states,
                        () -> toSave(
                                checkpoint,
                                failure -> LOG.log(
                                        Level.ERROR,
                                        "Commands of room " + room.id() + " cannot be saved, and are undone",
                                        failure)))
                .outcome();
    }

    /** Completes or fails with the first attempt to write it. Attempts go on until one works. */
    public synchronized CompletableFuture<Void> release(
            Optional<Supplier<byte[]>> checkpoint, Optional<String> successor) {
        return release(++states, checkpoint, successor).outcome();
    }

    /** Releases a room that has failed, with its last good state. */
    public synchronized void rollBack(String successor) {
        Optional<Unwritten> good = Optional.ofNullable(unwritten);
        release(good.map(Unwritten::state).orElse(0L), good.map(Unwritten::checkpoint), Optional.of(successor));
    }

    public synchronized void setAside(String problem, boolean failed) {
        end(0, new Write.SetAside(room.id(), room.epoch(), problem, failed));
    }

    /** Deletes the row, except that of an unsaved start-up room at a shutdown, which is to begin anew elsewhere. */
    public synchronized void close(boolean shutdown) {
        if (shutdown && !durable && room.startupKey().isPresent()) {
            release(0, Optional.empty(), Optional.empty());
        } else {
            deleted = true;
            end(++states, new Write.Delete(room.id(), room.epoch(), EncodedSave.NOTHING));
        }
    }

    /** The store has taken this write. */
    void written(long state, Write write) {
        unsaved = false;
        if (write.save().bytes().length > 0 || write instanceof Write.Delete) {
            takeWaiters(state).forEach(saved -> saved.complete(null));
        }
    }

    /** Nothing more will be written. */
    void finish() {
        takeWaiters(Long.MAX_VALUE).forEach(saved -> saved.completeExceptionally(StorageFailure.refusal()));
        ended.complete(null);
    }

    private synchronized List<CompletableFuture<Void>> takeWaiters(long upToState) {
        if (unwritten != null && unwritten.state <= upToState) {
            unwritten = null;
        }
        List<CompletableFuture<Void>> taken = new ArrayList<>();
        while (!waiters.isEmpty() && waiters.element().state <= upToState) {
            taken.add(waiters.remove().saved);
        }
        return taken;
    }

    private void keep(WriteQueue.Kind kind, Supplier<byte[]> checkpoint) {
        unwritten = new Unwritten(++states, checkpoint);
        enqueue(kind, states, () -> toSave(checkpoint, this::encodingFailed));
    }

    private WriteQueue.Entry release(long state, Optional<Supplier<byte[]>> checkpoint, Optional<String> successor) {
        return enqueue(
                WriteQueue.Kind.LAST,
                state,
                () -> Optional.of(new Write.Release(
                        room.id(),
                        room.epoch(),
                        checkpoint
                                .flatMap(last -> encode(last, this::encodingFailed))
                                .map(EncodedSave::whole)
                                .orElse(EncodedSave.NOTHING),
                        successor)));
    }

    private void end(long state, Write last) {
        enqueue(WriteQueue.Kind.LAST, state, () -> Optional.of(last));
    }

    /** A tick that was given up on may come back, and must not write after the last write. */
    private WriteQueue.Entry enqueue(WriteQueue.Kind kind, long state, Supplier<Optional<Write>> write) {
        WriteQueue.Entry entry = new WriteQueue.Entry(this, kind, state, write, new CompletableFuture<>());
        if (ending) {
            WriteQueue.settle(entry, StorageFailure.refusal());
        } else {
            ending = kind == WriteQueue.Kind.LAST;
            queue.add(entry);
        }
        return entry;
    }

    private Optional<Write> toSave(Supplier<byte[]> checkpoint, Consumer<Throwable> onFailure) {
        return encode(checkpoint, onFailure)
                .map(bytes -> new Write.Save(room.id(), room.epoch(), EncodedSave.whole(bytes)));
    }

    private void encodingFailed(Throwable failure) {
        LOG.log(Level.ERROR, "Room " + room.id() + " cannot be saved, and goes back to its last save: " + failure);
        encodingFailure = failure;
    }

    private static Optional<byte[]> encode(Supplier<byte[]> checkpoint, Consumer<Throwable> onFailure) {
        try {
            return Optional.of(checkpoint.get());
        } catch (RuntimeException | Error failure) {
            onFailure.accept(failure);
            return Optional.empty();
        }
    }
}
