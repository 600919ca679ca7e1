package io.tickwire.math;

import io.tickwire.Internal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Random numbers. In a game use {@code world.random()}, whose state is part of the world. Only Tickwire extends it. */
public abstract class Dice {
    private final Generator generator;

    @Internal
    protected Dice(Generator generator) {
        this.generator = generator;
    }

    /**
     * Dice that keep their own state (SplitMix64). The sequence for a seed never changes. Whoever sees some of it can
     * work out the rest, so it suits a map that clients build from a seed, and not a deck.
     */
    public static Dice seeded(long seed) {
        return new Dice(Generator.splitMix(seed)) {
            private long state = seed;

            @Override
            protected long advance(long step) {
                state += step;
                return state;
            }
        };
    }

    /** Adds {@code step} to the state, wherever that is kept, and returns the sum. */
    @Internal
    protected abstract long advance(long step);

    /** Any long, each equally likely. */
    public final long nextLong() {
        return generator.output().applyAsLong(advance(generator.step()));
    }

    /** From 0 up to, but not including, {@code bound}, which must be positive. */
    public final int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("The bound must be positive, not " + bound);
        }
        // The remainder of 63 bits is biased by less than one part in four billion.
        return (int) ((nextLong() >>> 1) % bound);
    }

    /** From 0 up to, but not including, 1. */
    public final double nextDouble() {
        return (nextLong() >>> 11) * 0x1.0p-53;
    }

    /** A new, modifiable list of the same items in random order. */
    public final <T> List<T> shuffled(Collection<T> items) {
        List<T> result = new ArrayList<>(items);
        for (int i = result.size() - 1; i > 0; i--) {
            Collections.swap(result, i, nextInt(i + 1));
        }
        return result;
    }
}
