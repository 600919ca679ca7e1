package io.tickwire.testkit;

import java.time.Duration;
import java.util.Random;

/**
 * The path between one client and the server. As on TCP, bytes always arrive and in order: a lost packet is sent again
 * after a round trip and 200 ms, and holds back everything behind it. Immutable.
 */
public final class Network {
    /** No delay, no loss and no limit, which is what a player starts with. */
    public static final Network PERFECT = ofRoundTrip(Duration.ZERO);

    private static final Duration RETRANSMIT = Duration.ofMillis(200);
    private static final long UNLIMITED = Long.MAX_VALUE;

    private final Duration roundTrip;
    private final Duration jitter;
    private final double loss;
    private final long bitsPerSecond;

    private Network(Duration roundTrip, Duration jitter, double loss, long bitsPerSecond) {
        if (roundTrip.isNegative() || jitter.isNegative() || !(loss >= 0 && loss < 1)) {
            throw new IllegalArgumentException("Delays cannot be negative, and loss is from 0 up to 1");
        }
        this.roundTrip = roundTrip;
        this.jitter = jitter;
        this.loss = loss;
        this.bitsPerSecond = bitsPerSecond;
    }

    /** Each packet takes half of this, and none is lost. */
    public static Network ofRoundTrip(Duration roundTrip) {
        return new Network(roundTrip, Duration.ZERO, 0, UNLIMITED);
    }

    /** Each packet takes up to this much longer, in each direction. */
    public Network withJitter(Duration most) {
        return new Network(roundTrip, most, loss, bitsPerSecond);
    }

    /** This share of the packets is lost, from 0 up to but not including 1. */
    public Network withLoss(double share) {
        return new Network(roundTrip, jitter, share, bitsPerSecond);
    }

    /**
     * It carries this much in each direction. As a socket does, the server's end takes in 128 KiB that have yet to leave,
     * and only then makes the server wait.
     */
    public Network withBandwidth(long bitsPerSecond) {
        if (bitsPerSecond <= 0) {
            throw new IllegalArgumentException("A bandwidth is more than 0 bits a second, not " + bitsPerSecond);
        }
        return new Network(roundTrip, jitter, loss, bitsPerSecond);
    }

    boolean isLimited() {
        return bitsPerSecond != UNLIMITED;
    }

    long nanosToCarry(int bytes) {
        return isLimited() ? Math.round(bytes * 8e9 / (double) bitsPerSecond) : 0;
    }

    long drawDelay(Random random) {
        long delay = roundTrip.toNanos() / 2 + (long) (random.nextDouble() * (double) jitter.toNanos());
        while (random.nextDouble() < loss) {
            delay += roundTrip.plus(RETRANSMIT).toNanos();
        }
        return delay;
    }
}
