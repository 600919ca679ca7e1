package io.tickwire.testkit;

import java.time.Duration;
import java.util.Random;

/**
 * The path between one client and the server. As on TCP, bytes always arrive and in order: a lost packet is sent again
 * after a round trip and 200 ms, and holds back everything behind it.
 *
 * @param jitter each packet takes up to this much longer, in each direction
 * @param loss the share of packets that are lost, from 0 up to 1
 */
public record Network(Duration roundTrip, Duration jitter, double loss) {
    /** No delay and no loss. */
    public static final Network PERFECT = new Network(Duration.ZERO, Duration.ZERO, 0);

    private static final Duration RETRANSMIT = Duration.ofMillis(200);

    public Network {
        if (roundTrip.isNegative() || jitter.isNegative() || !(loss >= 0 && loss < 1)) {
            throw new IllegalArgumentException("Delays cannot be negative, and loss is from 0 up to 1");
        }
    }

    long drawDelay(Random random) {
        long delay = roundTrip.toNanos() / 2 + (long) (random.nextDouble() * (double) jitter.toNanos());
        while (random.nextDouble() < loss) {
            delay += roundTrip.plus(RETRANSMIT).toNanos();
        }
        return delay;
    }
}
