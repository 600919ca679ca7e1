package io.tickwire.save;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Activity;
import io.tickwire.game.InputState;

/**
 * Moves the ticks that a save names, so that each is as far off in time under this build's tick rate as it was.
 *
 * @param now the tick at which the room was saved
 * @param longerEmpty the ticks that this build adds to the saved {@code emptyTimeout}
 */
@Internal
public record Retiming(long now, int savedRate, int rate, long longerEmpty) {
    /** For a tick that is to come. Rounding never brings it closer. */
    public long deadline(long tick) {
        return tick <= now ? tick : Math.min(Entity.MAX_ID, now + scale(tick - now, savedRate - 1));
    }

    /** For the tick at which a room with no players closes. */
    public long emptyDeadline(long tick) {
        return deadline(tick) + longerEmpty;
    }

    /** For a tick that has been, or a negative number that stands for none. Rounding never makes it older. */
    public long past(long tick) {
        return tick < 0 || tick >= now ? tick : Math.max(0, now - scale(now - tick, 0));
    }

    /** The built-in components that name ticks, by which idle players are found. */
    Record component(Record value) {
        if (value instanceof Activity activity) {
            return new Activity(past(activity.actedAt()), past(activity.warnedAt()));
        }
        return value instanceof InputState input ? new InputState(past(input.changedAt())) : value;
    }

    private long scale(long ticks, long rounding) {
        return (Math.min(ticks, Entity.MAX_ID) * rate + rounding) / savedRate;
    }
}
