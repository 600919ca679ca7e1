package io.tickwire.protocol;

import io.tickwire.Internal;

/** A token bucket that starts full. The caller supplies the time, and the locking if it needs any. */
@Internal
public final class RateLimit {
    private final double perNano;
    private final double burst;
    private double tokens;
    private long last;

    public RateLimit(double perSecond, double burst, long nowNanos) {
        this.perNano = perSecond / 1e9;
        this.burst = burst;
        tokens = burst;
        last = nowNanos;
    }

    public boolean tryTake(int count, long nowNanos) {
        // Threads that read the clock before they take the lock can arrive out of order.
        if (nowNanos - last > 0) {
            tokens = Math.min(burst, tokens + (double) (nowNanos - last) * perNano);
            last = nowNanos;
        }
        if (tokens < count) {
            return false;
        }
        tokens -= count;
        return true;
    }
}
