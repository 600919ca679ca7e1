package io.tickwire.room;

import java.util.ArrayList;
import java.util.List;

/** A queue from any thread to the room's, bounded by the weight of what waits in it. */
final class BoundedQueue<T> {
    private final long capacity;
    private List<T> items = new ArrayList<>();
    private long weight;
    private boolean closed;

    BoundedQueue(long capacity) {
        this.capacity = capacity;
    }

    /** False if it is full or closed. */
    synchronized boolean offer(T item, int itemWeight) {
        if (closed || weight + itemWeight > capacity) {
            return false;
        }
        weight += itemWeight;
        return items.add(item);
    }

    synchronized List<T> drain() {
        if (items.isEmpty()) {
            return List.of();
        }
        List<T> drained = items;
        items = new ArrayList<>(drained.size());
        weight = 0;
        return drained;
    }

    synchronized void refuseMore() {
        closed = true;
    }

    /** Returns what was left, so that nobody waits for ever for an answer. */
    synchronized List<T> close() {
        refuseMore();
        return drain();
    }
}
