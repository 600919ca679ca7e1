package io.tickwire.netcode;

import io.tickwire.Internal;
import io.tickwire.ecs.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The snapshots of the last few ticks. They share all that did not change between them. */
@Internal
public final class History {
    private final Deque<Snapshot> snapshots = new ArrayDeque<>();
    private final int capacity;
    private long newestTick;

    public History(int capacity) {
        this.capacity = capacity;
    }

    /** Ticks come in order. The same tick again, as in a pause, replaces its snapshot. */
    public void record(long tick, Snapshot snapshot) {
        if (tick == newestTick) {
            snapshots.pollLast();
        }
        snapshots.add(snapshot);
        newestTick = tick;
        if (snapshots.size() > capacity) {
            snapshots.remove();
        }
    }

    public long newestTick() {
        return newestTick;
    }

    /** The world at the end of a tick, or of the nearest one that is kept. */
    public Optional<Snapshot> at(long tick) {
        Snapshot found = null;
        Iterator<Snapshot> back = snapshots.descendingIterator();
        for (long at = newestTick; back.hasNext() && (found == null || at >= tick); at--) {
            found = back.next();
        }
        return Optional.ofNullable(found);
    }

    /** Up to so many of the newest, oldest first. */
    public List<Snapshot> last(long count) {
        return snapshots.stream().skip(Math.max(0, snapshots.size() - count)).toList();
    }
}
