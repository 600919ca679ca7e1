package io.tickwire.replication;

import io.tickwire.replication.interest.SlotSet;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The checksum of one viewer's view, in blocks of slots, of which only those with changes are summed again. */
final class ViewChecksum {
    private static final int BLOCK = 32;

    private final SlotSet outdated = new SlotSet();
    private int[] blocks = new int[0];
    private int sum;

    void outdate(SlotSet slots) {
        outdated.or(slots);
    }

    /** For a viewer that now holds these slots, whatever it held before. */
    void restart(SlotSet held) {
        blocks = new int[0];
        sum = 0;
        outdated.clear();
        outdated.or(held);
    }

    int of(SlotSet held, IntUnaryOperator termsOfSlot) {
        for (int first = outdated.next(0); first >= 0; ) {
            int block = first / BLOCK;
            if (block >= blocks.length) {
                blocks = Arrays.copyOf(blocks, 2 * block + 1);
            }
            int end = (block + 1) * BLOCK;
            sum -= blocks[block];
            blocks[block] = 0;
            for (int slot = held.next(end - BLOCK); slot >= 0 && slot < end; slot = held.next(slot + 1)) {
                blocks[block] += termsOfSlot.applyAsInt(slot);
            }
            sum += blocks[block];
            first = outdated.next(end);
        }
        outdated.clear();
        return sum;
    }
}
