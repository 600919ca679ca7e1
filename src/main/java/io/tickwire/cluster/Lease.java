package io.tickwire.cluster;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * This node's own reckoning of its lease. It is counted from before each renewal was sent and cut short by a margin, so
 * it always ends before the store's does. A renewal that comes too late starts a new term, and saves no room of the old.
 */
final class Lease {
    private final long usableNanos;
    private final LongSupplier clock;
    private final boolean endless;
    private long term;
    private long termStart;
    private long end;

    /** @param endless for a store that no other node can use */
    Lease(Duration length, LongSupplier clock, boolean endless) {
        usableNanos = length.toNanos() * 5 / 6;
        this.clock = clock;
        this.endless = endless;
        end = clock.getAsLong();
    }

    synchronized void renewed(long sentAt) {
        if (!holds(term)) {
            term++;
            termStart = clock.getAsLong();
        }
        end = sentAt + usableNanos;
    }

    synchronized void giveUp() {
        end = clock.getAsLong();
    }

    synchronized long term() {
        return term;
    }

    synchronized boolean holds(long someTerm) {
        return endless || (someTerm == term && end - clock.getAsLong() > 0);
    }

    /** Whether the lease is lost, and so may be back at any moment, or has been back for less than this long. */
    synchronized boolean wasLostWithin(Duration period) {
        return !holds(term) || (term > 1 && clock.getAsLong() - termStart < period.toNanos());
    }
}
