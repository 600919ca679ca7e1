package io.tickwire.loadtest;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * When a bot's inputs are due, and which of them no state has reflected yet. Inputs stay due while they cannot be sent,
 * and are then timed by the one that goes in their place.
 */
final class InputTimetable {
    /** Inputs that were due an interval apart, and went as one. */
    private record Owed(long firstDue, long count, long mark) {}

    private final Deque<Owed> owed = new ArrayDeque<>();
    private final long interval;
    private long nextDue;

    InputTimetable(long interval, long firstDue) {
        this.interval = interval;
        nextDue = firstDue;
    }

    long nextDue() {
        return nextDue;
    }

    /** An input has gone, for all that were due by now. */
    void sent(long mark, long now) {
        long count = 1 + Math.max(0, now - nextDue) / interval;
        owed.add(new Owed(nextDue, count, mark));
        nextDue += count * interval;
    }

    /** The same, by a clock that drifts with the server's, and that found nothing due when it was last asked. */
    void stamped(long tick, long askedAt, long now) {
        if (askedAt - nextDue < interval) {
            nextDue = Math.min(now, Math.max(nextDue, askedAt));
            owed.add(new Owed(nextDue, 1, tick));
            nextDue += interval;
        } else {
            sent(tick, now);
        }
    }

    void reflected(long mark, long now, Measurements measured) {
        while (!owed.isEmpty() && owed.element().mark() <= mark) {
            Owed first = owed.remove();
            for (long i = 0; i < first.count(); i++) {
                Measurements.record(measured.latency, now - first.firstDue() - i * interval);
            }
        }
    }

    /** What went on a lost connection is due again, from when it first was. */
    void rewind() {
        if (!owed.isEmpty()) {
            nextDue = owed.element().firstDue();
            owed.clear();
        }
    }

    /** Counts what has waited for longer than the patience with its wait so far, or a hung server would look fine. */
    void writeOff(long patience, long now, Measurements measured) {
        long oldest = owed.isEmpty() ? nextDue : owed.element().firstDue();
        if (now - oldest > patience) {
            long before = measured.latency.getTotalCount();
            if (now >= nextDue) {
                sent(0, now);
            }
            reflected(Long.MAX_VALUE, now, measured);
            measured.unanswered += measured.latency.getTotalCount() - before;
        }
    }
}
