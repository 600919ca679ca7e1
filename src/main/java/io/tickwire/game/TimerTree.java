package io.tickwire.game;

import io.tickwire.Internal;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of timers, as a binary trie of their ids in which each node knows its earliest timer. Adding, cancelling
 * and finding the next all take one walk down, and two versions share every subtree in which nothing has changed.
 */
@Internal
public final class TimerTree {
    /** @param dueAt a tick, or for an alarm milliseconds since 1970; 0 for a deferred effect */
    public record Entry(long id, long dueAt, Record effect) {
        boolean isBefore(Entry other) {
            return dueAt != other.dueAt ? dueAt < other.dueAt : id < other.id;
        }
    }

    static final TimerTree EMPTY = new TimerTree(null);

    /** Null only in the empty tree. */
    private final @Nullable Entry first;

    private final int size;

    /** The highest bit in which the ids below differ, or 0 for a leaf. */
    private final long bit;

    /** A leaf is its own child. */
    private final TimerTree zero;

    private final TimerTree one;

    private TimerTree(@Nullable Entry only) {
        first = only;
        size = only == null ? 0 : 1;
        bit = 0;
        zero = this;
        one = this;
    }

    private TimerTree(TimerTree a, TimerTree b) {
        first = a.first().isBefore(b.first()) ? a.first : b.first;
        size = a.size + b.size;
        bit = Long.highestOneBit(a.first().id ^ b.first().id);
        boolean inOrder = (a.first().id & bit) == 0;
        zero = inOrder ? a : b;
        one = inOrder ? b : a;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** The earliest, and of those the oldest. There must be one. */
    public Entry first() {
        return Objects.requireNonNull(first);
    }

    /** In the order of their ids. */
    public void forEach(Consumer<Entry> visitor) {
        if (size == 1) {
            visitor.accept(first());
        } else if (size > 1) {
            zero.forEach(visitor);
            one.forEach(visitor);
        }
    }

    /** Takes time in proportion to what differs. */
    public void compareWith(TimerTree earlier, Consumer<Entry> removed, Consumer<Entry> added) {
        if (this == earlier) {
            return;
        } else if (isEmpty() || earlier.isEmpty() || !(covers(earlier.first().id) || earlier.covers(first().id))) {
            earlier.forEach(removed);
            forEach(added);
        } else if (bit > earlier.bit) {
            long id = earlier.first().id;
            side(id).compareWith(earlier, removed, added);
            side(~id).forEach(added);
        } else if (bit < earlier.bit) {
            long id = first().id;
            compareWith(earlier.side(id), removed, added);
            earlier.side(~id).forEach(removed);
        } else if (size > 1) {
            zero.compareWith(earlier.zero, removed, added);
            one.compareWith(earlier.one, removed, added);
        } else if (!first().equals(earlier.first)) {
            // An id comes again after the command that took it was undone.
            removed.accept(earlier.first());
            added.accept(first());
        }
    }

    int size() {
        return size;
    }

    /** Throws an {@link IllegalArgumentException} if its id is there already. */
    TimerTree with(Entry entry) {
        if (isEmpty()) {
            return new TimerTree(entry);
        } else if (!covers(entry.id)) {
            return new TimerTree(this, new TimerTree(entry));
        } else if (size == 1) {
            throw new IllegalArgumentException("Timer " + entry.id + " exists already");
        }
        return new TimerTree(side(entry.id).with(entry), side(~entry.id));
    }

    /** This very tree, if it has no such timer. */
    TimerTree without(long id) {
        if (isEmpty() || !covers(id)) {
            return this;
        } else if (size == 1) {
            return EMPTY;
        }
        TimerTree rest = side(id).without(id);
        if (rest == side(id)) {
            return this;
        }
        return rest.isEmpty() ? side(~id) : new TimerTree(rest, side(~id));
    }

    private boolean covers(long id) {
        return id >= 0 && Long.highestOneBit(id ^ first().id) <= bit;
    }

    private TimerTree side(long id) {
        return (id & bit) == 0 ? zero : one;
    }
}
