package io.tickwire.replication;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** The checksum of one viewer's view, in blocks of slots, of which only those with news are summed again. */
final class ViewChecksum {
    private static final int BLOCK = 32;

    private final BitSet outdated = new BitSet();
    private int[] blocks = new int[0];
    private int sum;

    void outdate(BitSet slots) {
        outdated.or(slots);
    }

    /** For a viewer that now holds these slots, whatever it held before. */
    void restart(BitSet held) {
        blocks = new int[0];
        sum = 0;
        outdated.clear();
        outdated.or(held);
    }

    int of(BitSet held, IntUnaryOperator termsOfSlot) {
        if (blocks.length * BLOCK < outdated.length()) {
            blocks = Arrays.copyOf(blocks, outdated.length() / BLOCK + 1);
        }
        for (int first = outdated.nextSetBit(0); first >= 0; ) {
            int block = first / BLOCK;
            int end = (block + 1) * BLOCK;
            sum -= blocks[block];
            blocks[block] = 0;
            for (int slot = held.nextSetBit(end - BLOCK); slot >= 0 && slot < end; slot = held.nextSetBit(slot + 1)) {
                blocks[block] += termsOfSlot.applyAsInt(slot);
            }
            sum += blocks[block];
            first = outdated.nextSetBit(end);
        }
        outdated.clear();
        return sum;
    }
}
