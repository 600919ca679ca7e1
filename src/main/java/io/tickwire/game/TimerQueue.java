package io.tickwire.game;

import io.tickwire.Internal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The timers and deferred effects that wait. It is an immutable singleton component, so snapshots carry it along; the
 * queues are leftist heaps, which share most of their nodes from one version to the next.
 */
@Internal
public record TimerQueue(
        long nextId,
        int size,
        @Nullable Heap timers,
        @Nullable Heap effects) {
    public static final int MAX_SIZE = 100_000;
    static final TimerQueue EMPTY = new TimerQueue(1, 0, null, null);

    public record Entry(long id, long dueAt, Record effect) {
        boolean isBefore(Entry other) {
            return dueAt != other.dueAt ? dueAt < other.dueAt : id < other.id;
        }
    }

    public record Heap(
            Entry first,
            int rank,
            @Nullable Heap left,
            @Nullable Heap right) {
        @Nullable
        Heap rest() {
            return merge(left, right);
        }
    }

    TimerQueue withTimer(long dueAt, Record effect) {
        return new TimerQueue(nextId + 1, grown(), add(timers, new Entry(nextId, dueAt, effect)), effects);
    }

    TimerQueue withEffect(Record effect) {
        return new TimerQueue(nextId + 1, grown(), timers, add(effects, new Entry(nextId, 0, effect)));
    }

    public TimerQueue withoutFirstTimer() {
        return new TimerQueue(nextId, size - 1, Objects.requireNonNull(timers).rest(), effects);
    }

    public TimerQueue withoutFirstEffect() {
        return new TimerQueue(
                nextId, size - 1, timers, Objects.requireNonNull(effects).rest());
    }

    /** Takes time in proportion to the number of timers. */
    TimerQueue withoutTimer(long id) {
        List<Entry> all = new ArrayList<>();
        collect(timers, all);
        Heap kept = null;
        int removed = 0;
        for (Entry entry : all) {
            if (entry.id == id) {
                removed++;
            } else {
                kept = add(kept, entry);
            }
        }
        return new TimerQueue(nextId, size - removed, kept, effects);
    }

    /** All entries by id, which does not depend on the heaps' shapes. A deferred effect is due at 0. */
    public List<Entry> entries() {
        List<Entry> all = new ArrayList<>();
        collect(timers, all);
        collect(effects, all);
        all.sort((a, b) -> Long.compare(a.id, b.id));
        return all;
    }

    public static TimerQueue of(long nextId, List<Entry> entries) {
        Heap timers = null;
        Heap effects = null;
        for (Entry entry : entries) {
            if (entry.dueAt == 0) {
                effects = add(effects, entry);
            } else {
                timers = add(timers, entry);
            }
        }
        return new TimerQueue(nextId, entries.size(), timers, effects);
    }

    private static void collect(@Nullable Heap top, List<Entry> into) {
        Deque<Heap> open = new ArrayDeque<>();
        for (Heap heap = top; heap != null; heap = open.poll()) {
            into.add(heap.first);
            Optional.ofNullable(heap.left).ifPresent(open::push);
            Optional.ofNullable(heap.right).ifPresent(open::push);
        }
    }

    private int grown() {
        if (size == MAX_SIZE) {
            throw new IllegalStateException("A world holds at most " + MAX_SIZE + " timers and deferred effects");
        }
        return size + 1;
    }

    private static @Nullable Heap add(@Nullable Heap heap, Entry entry) {
        return merge(heap, new Heap(entry, 1, null, null));
    }

    private static @Nullable Heap merge(@Nullable Heap a, @Nullable Heap b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        if (b.first.isBefore(a.first)) {
            return merge(b, a);
        }
        Heap merged = merge(a.right, b);
        return rank(a.left) >= rank(merged)
                ? new Heap(a.first, rank(merged) + 1, a.left, merged)
                : new Heap(a.first, rank(a.left) + 1, merged, a.left);
    }

    private static int rank(@Nullable Heap heap) {
        return heap == null ? 0 : heap.rank;
    }
}
