package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** The rows that this node holds, and the batches in which their changes reach the store. It has no thread. */
@Internal
public final class Holdings {
    /** How often {@link #writeAll} should be called. With a checkpoint every 500 ms, a crash loses under a second. */
    public static final Duration WRITE_INTERVAL = Duration.ofMillis(200);

    /** An answer may have to wait for one batch. */
    private static final int BATCH_ROOMS = 64;

    private static final int BATCH_BYTES = 2 * 1024 * 1024;

    private final WriteQueue queue = new WriteQueue();

    private final Cluster cluster;
    private final RoomStore store;
    private final String node;
    private final Map<String, Holding> held = new ConcurrentHashMap<>();

    public Holdings(Cluster cluster) {
        this.cluster = cluster;
        store = cluster.store();
        node = cluster.settings().nodeId();
    }

    /** @param wake has {@link #writeUrgent} called soon, and does not block */
    public void onUrgent(Runnable wake) {
        queue.wake = wake;
    }

    /**
     * Enters a new room, or gives nothing if one of its codes is taken. Blocks. While the store is down, a node that is
     * alone enters it later, and any other throws a {@link Refusal}.
     */
    public Optional<Holding> insert(StoredRoom room, boolean durable) {
        boolean up = cluster.storage().isUp();
        BooleanSupplier tenure = cluster.tenure();
        if (store.isShared() && !(up && tenure.getAsBoolean())) {
            throw StorageFailure.refusal();
        }
        Holding holding = new Holding(room, durable, tenure, queue, cluster.storage());
        if (held.putIfAbsent(room.id(), holding) != null) {
            return Optional.empty();
        }
        try {
            holding.inserted = up && store.insert(room, node);
            if (up && !holding.inserted) {
                end(holding);
                return Optional.empty();
            }
        } catch (StorageFailure failure) {
            cluster.storage().failed(StorageState.Duty.WRITES, failure);
            if (store.isShared()) {
                end(holding);
                throw StorageFailure.refusal();
            }
        }
        return Optional.of(holding);
    }

    /** For a room that has just been claimed, under the {@link Cluster#tenure} from before the claim. */
    public Holding take(StoredRoom room, boolean durable, BooleanSupplier tenure) {
        Holding holding = new Holding(room, durable, tenure, queue, cluster.storage());
        holding.inserted = true;
        held.put(room.id(), holding);
        return holding;
    }

    public boolean holds(String roomId) {
        return held.containsKey(roomId);
    }

    /** Whether the room has closed, although its row may still be there. */
    public boolean isDeleting(String roomId) {
        Holding holding = held.get(roomId);
        return holding != null && holding.deleted;
    }

    /** The rooms whose last write failed. */
    public List<String> unsaved() {
        return held.values().stream()
                .filter(holding -> holding.unsaved)
                .map(holding -> holding.room.id())
                .sorted()
                .toList();
    }

    public List<String> roomIds() {
        return held.keySet().stream().sorted().toList();
    }

    /** Completes when the last write of every room that is held now has been made. */
    public CompletableFuture<Void> emptied() {
        return CompletableFuture.allOf(
                held.values().stream().map(holding -> holding.ended).toArray(CompletableFuture<?>[]::new));
    }

    /**
     * Mends what a failure can leave: an insert or claim that was committed though it seemed to fail, and the row of a
     * room without checkpoints that another node took for dead. Not while claiming. Throws a {@link StorageFailure}.
     *
     * @return false if something is left to mend later
     */
    public boolean reconcile() {
        List<Holding> fleeting = held.values().stream()
                .filter(holding -> !holding.durable && holding.inserted)
                .toList();
        Map<String, Long> listed = store.ownedBy(node);
        List<Write> strays = new ArrayList<>();
        listed.forEach((id, epoch) -> {
            if (!holds(id)) {
                strays.add(new Write.Release(id, epoch, Optional.empty(), Optional.of(node)));
            }
        });
        if (!strays.isEmpty()) {
            store.write(node, strays);
        }
        boolean mended = true;
        for (Holding holding : fleeting) {
            if (!holding.deleted && !listed.containsKey(holding.room.id()) && !store.insert(holding.room, node)) {
                // Another node has claimed the row. It begins a start-up room anew, and is about to delete any other.
                holding.fenced |= holding.room.startupKey().isPresent();
                mended = false;
            }
        }
        return mended;
    }

    /** Writes what a room or a client waits for. Returns false if the store failed. */
    public synchronized boolean writeUrgent() {
        boolean worked = true;
        while (worked && queue.size(true) > 0) {
            // Offers get their turn, or a stream of commands would keep all other rooms unsaved.
            worked = writeBatch(true) >= 0 && (queue.size(true) == 0 || writeBatch(false) >= 0);
        }
        return worked;
    }

    /** Writes all that waited when it was called, with what is urgent between the batches. */
    public synchronized void writeAll() {
        int left = queue.size(false);
        int written;
        do {
            written = writeUrgent() ? writeBatch(false) : -1;
            left -= written;
        } while (written > 0 && left > 0);
        if (written == 0 && cluster.storage().hasFailed(StorageState.Duty.WRITES)) {
            // With nothing to write, nothing else would show that it is back.
            write(List.of(), List.of());
        }
    }

    private void end(Holding holding) {
        held.remove(holding.room.id(), holding);
        holding.finish();
    }

    /** Returns how many entries it took, or -1 if the store failed. */
    private int writeBatch(boolean urgent) {
        List<WriteQueue.Entry> entries = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        Set<Holding> rooms = new HashSet<>();
        int taken = 0;
        long bytes = 0;
        for (; taken < BATCH_ROOMS && bytes < BATCH_BYTES; taken++) {
            WriteQueue.Entry entry = queue.poll(urgent, rooms);
            if (entry == null) {
                break;
            }
            Optional<Write> write = entry.write().get();
            if (write.isEmpty()) {
                WriteQueue.settle(entry, new Refusal(Code.STORAGE_UNAVAILABLE, "The room cannot be saved"));
            } else {
                entries.add(entry);
                writes.add(write.get());
                bytes += write.get().bytes();
            }
        }
        return entries.isEmpty() || write(entries, writes) ? taken : -1;
    }

    private boolean write(List<WriteQueue.Entry> entries, List<Write> writes) {
        Set<String> refused;
        try {
            for (WriteQueue.Entry entry : entries) {
                Holding holding = entry.holding();
                if (!holding.inserted && !holding.deleted) {
                    store.insert(holding.room, node);
                    holding.inserted = true;
                }
            }
            refused = store.write(node, writes);
        } catch (RuntimeException | Error thrown) {
            // The entries are out of the queue, so whatever was thrown they must be put back or settled.
            StorageFailure failure = thrown instanceof StorageFailure known
                    ? known
                    : new StorageFailure("A write threw " + thrown, true, thrown);
            cluster.storage().failed(StorageState.Duty.WRITES, failure);
            Refusal refusal = failure.isInDoubt()
                    ? new Refusal(Code.OUTCOME_UNKNOWN, "The server lost its storage while it was committing")
                    : StorageFailure.refusal();
            entries.forEach(entry -> entry.holding().unsaved = true);
            entries.forEach(queue::retry);
            entries.forEach(entry -> WriteQueue.settle(entry, refusal));
            return false;
        }
        cluster.storage().worked(StorageState.Duty.WRITES);
        for (int i = 0; i < entries.size(); i++) {
            WriteQueue.Entry entry = entries.get(i);
            Holding holding = entry.holding();
            boolean fenced = refused.contains(holding.room.id());
            holding.fenced |= fenced;
            if (!fenced) {
                holding.written(entry.state(), writes.get(i));
            }
            if (entry.kind() == WriteQueue.Kind.LAST) {
                end(holding);
            }
            WriteQueue.settle(entry, fenced ? StorageFailure.refusal() : null);
        }
        return true;
    }
}
