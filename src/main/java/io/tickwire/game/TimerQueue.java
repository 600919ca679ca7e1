package io.tickwire.game;

import io.tickwire.Internal;

/** All that waits in a world. It is an immutable singleton component, so snapshots carry it along. */
@Internal
public record TimerQueue(long nextId, TimerTree timers, TimerTree effects, TimerTree alarms) {
    public static final int MAX_SIZE = 100_000;
    public static final TimerQueue EMPTY = new TimerQueue(1, TimerTree.EMPTY, TimerTree.EMPTY, TimerTree.EMPTY);

    /** With a timer, or if it is due at 0 a deferred effect. */
    public TimerQueue with(TimerTree.Entry entry) {
        return entry.dueAt() == 0
                ? new TimerQueue(idAfter(entry), timers, effects.with(entry), alarms)
                : new TimerQueue(idAfter(entry), timers.with(entry), effects, alarms);
    }

    public TimerQueue withAlarm(TimerTree.Entry entry) {
        return new TimerQueue(idAfter(entry), timers, effects, alarms.with(entry));
    }

    public TimerQueue without(long id) {
        return new TimerQueue(nextId, timers.without(id), effects.without(id), alarms.without(id));
    }

    public TimerQueue skippingTo(long id) {
        return new TimerQueue(Math.max(id, nextId), timers, effects, alarms);
    }

    int size() {
        return timers.size() + effects.size() + alarms.size();
    }

    private long idAfter(TimerTree.Entry added) {
        if (size() == MAX_SIZE) {
            throw new IllegalStateException("A world holds at most " + MAX_SIZE + " timers and deferred effects");
        }
        return Math.max(nextId, added.id() + 1);
    }
}
