package io.tickwire.client.connection;

import io.tickwire.Internal;
import io.tickwire.protocol.Code;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** The waits between attempts. Jitter keeps the clients of a node that has died from all coming back at once. */
@Internal
public final class Backoff {
    private static final Duration FIRST = Duration.ofMillis(100);
    private static final Duration LONGEST_IN_A_HURRY = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofSeconds(5);

    /** A crashed node's rooms are back well within this. */
    private static final Duration HURRY = Duration.ofSeconds(15);

    /** How long a first join or an HTTP request waits for a room that is between nodes. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Random jitter;
    private final long since;
    private long delay = FIRST.toNanos();

    public Backoff(Random jitter, long since) {
        this.jitter = jitter;
        this.since = since;
    }

    public static boolean isBetweenNodes(String code) {
        return List.of(Code.MOVED, Code.UNAVAILABLE, Code.STORAGE_UNAVAILABLE).contains(code);
    }

    boolean hasLasted(Duration time, long now) {
        return now - since > time.toNanos();
    }

    boolean isInAHurry(long now) {
        return !hasLasted(HURRY, now);
    }

    public boolean isOutOfPatience(long now) {
        return hasLasted(PATIENCE, now);
    }

    public long nextWait(long now) {
        long full = Math.min(delay, (isInAHurry(now) ? LONGEST_IN_A_HURRY : LONGEST).toNanos());
        delay = 2 * full;
        return jittered(full);
    }

    long jittered(long nanos) {
        return (long) (nanos * (0.5 + jitter.nextDouble() / 2));
    }
}
