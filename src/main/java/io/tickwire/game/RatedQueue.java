package io.tickwire.game;

import io.tickwire.Internal;
import java.util.function.ToDoubleFunction;

/**
 * Forms matches of a fixed size from players of similar rating. Each player accepts a spread of ratings that widens
 * while they wait, and a match forms when its spread is one that its longest-waiting player accepts.
 */
public final class RatedQueue {
    private final int size;
    private final ToDoubleFunction<Identity> rating;
    private final double spread;
    private final double widening;

    private RatedQueue(int size, ToDoubleFunction<Identity> rating, double spread, double widening) {
        this.size = size;
        this.rating = rating;
        this.spread = spread;
        this.widening = widening;
    }

    /** First come, first served, until {@link #rating} is given. */
    public static RatedQueue of(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("A match has at least 1 player, not " + size);
        }
        return new RatedQueue(size, identity -> 0, 100, 10);
    }

    /** Looks up a player's rating as they enter the queue. It runs outside any room, so it may block. */
    public RatedQueue rating(ToDoubleFunction<Identity> rating) {
        return new RatedQueue(size, rating, spread, widening);
    }

    /** The spread that is accepted at once, 100 by default, and how much it grows each second, 10 by default. */
    public RatedQueue spread(double initial, double wideningPerSecond) {
        if (!(initial >= 0 && wideningPerSecond >= 0)) {
            throw new IllegalArgumentException("A spread and its widening cannot be negative");
        }
        return new RatedQueue(size, rating, initial, wideningPerSecond);
    }

    @Internal
    public int size() {
        return size;
    }

    @Internal
    public double ratingOf(Identity identity) {
        return rating.applyAsDouble(identity);
    }

    @Internal
    public double spreadAfter(double seconds) {
        return spread + widening * seconds;
    }
}
