package io.tickwire.math;

import io.tickwire.Internal;
import java.util.function.LongUnaryOperator;

/**
 * A sequence of random numbers whose whole state is one counter, so that a world can keep, undo and save its place.
 *
 * @param start the counter before the first number
 * @param step what each number adds to the counter
 * @param output the number for a value of the counter
 */
@Internal
public record Generator(long start, long step, LongUnaryOperator output) {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    /** SplitMix64, which is the same on every platform. Its output gives its state away. */
    public static Generator splitMix(long seed) {
        return new Generator(seed, GOLDEN_GAMMA, Generator::mix);
    }

    private static long mix(long counter) {
        long z = (counter ^ (counter >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
