package io.tickwire.ecs;

import io.tickwire.Internal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The changes to one column, as parallel arrays so that a tick allocates nothing for them. Once flushed it has one row
 * for each entity, in id order; null stands for "absent".
 */
@Internal
public final class ChangeLog {
    /** Judges a merged row: 0 drops it, and anything else is kept as its {@link #changedFields}. */
    interface Filter {
        long judge(long id, @Nullable Object before, @Nullable Object after);
    }

    private static final int INITIAL_ROWS = 8;

    private long[] ids = new long[INITIAL_ROWS];
    private @Nullable Object[] values = new Object[2 * INITIAL_ROWS];
    private long[] masks = new long[INITIAL_ROWS];
    private boolean used;
    private int size;
    private boolean sorted = true;

    ChangeLog() {}

    public int size() {
        return size;
    }

    public long id(int row) {
        return ids[row];
    }

    public @Nullable Record before(int row) {
        return (Record) values[2 * row];
    }

    public @Nullable Record after(int row) {
        return (Record) values[2 * row + 1];
    }

    /** For an update, what {@link ComponentType#changedFields} gave, so that an encoder need not compare again. */
    public long changedFields(int row) {
        return masks[row];
    }

    void add(long id, @Nullable Object before, @Nullable Object after) {
        if (size > 0 && ids[size - 1] > id) {
            sorted = false;
        }
        int row = size;
        if (2 * row == values.length) {
            grow();
        }
        ids[row] = id;
        values[2 * row] = before;
        values[2 * row + 1] = after;
        size = row + 1;
    }

    private void grow() {
        ids = ids.length < size * 2 ? Arrays.copyOf(ids, size * 2) : ids;
        values = Arrays.copyOf(values, size * 4);
    }

    /** Reduces each entity's writes to its first old and last new value. Every merge rule follows from that. */
    void merge(Filter filter) {
        used = size > 0;
        if (!used) {
            return;
        }
        if (!sorted) {
            sort();
        }
        if (masks.length < size) {
            masks = new long[ids.length];
        }
        int kept = 0;
        for (int first = 0, last = 0; first < size; first = ++last) {
            long id = ids[first];
            while (last + 1 < size && ids[last + 1] == id) {
                last++;
            }
            Object before = values[2 * first];
            Object after = values[2 * last + 1];
            long mask = before == after ? 0 : filter.judge(id, before, after);
            if (mask == 0) {
                continue;
            }
            masks[kept] = mask;
            if (kept != last) {
                ids[kept] = id;
                values[2 * kept] = before;
                values[2 * kept + 1] = after;
            }
            kept++;
        }
        size = kept;
    }

    /** A new array is cheaper to write than an emptied one, whose age makes the collector note every store. */
    void clear() {
        if (used) {
            // With rows to spare, since the merge has dropped some, and growing copies them all.
            values = new Object[2 * Math.min(ids.length, Math.max(INITIAL_ROWS, size + size / 8))];
        }
        used = false;
        size = 0;
    }

    /** Stable, so that each entity's writes stay in the order in which they happened. */
    private void sort() {
        int[] order = new int[size];
        for (int row = 0; row < size; row++) {
            order[row] = row;
        }
        sort(order.clone(), order, 0, size);
        long[] unsortedIds = Arrays.copyOf(ids, size);
        @Nullable Object[] unsortedValues = Arrays.copyOf(values, 2 * size);
        for (int row = 0; row < size; row++) {
            ids[row] = unsortedIds[order[row]];
            values[2 * row] = unsortedValues[2 * order[row]];
            values[2 * row + 1] = unsortedValues[2 * order[row] + 1];
        }
        sorted = true;
    }

    /** A merge sort, because the JDK sorts ints by a key only when they are boxed. */
    private void sort(int[] from, int[] into, int start, int end) {
        if (end - start < 2) {
            return;
        }
        int middle = (start + end) >>> 1;
        sort(into, from, start, middle);
        sort(into, from, middle, end);
        for (int i = start, left = start, right = middle; i < end; i++) {
            boolean takeLeft = right == end || (left < middle && ids[from[left]] <= ids[from[right]]);
            into[i] = takeLeft ? from[left++] : from[right++];
        }
    }
}
