package io.tickwire.netcode;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityStore;
import io.tickwire.ecs.EntityView;
import io.tickwire.ecs.Snapshot;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Snapshots by tick, and the world at any moment between them or a little after. */
@Internal
public final class Timeline {
    static final double EXTRAPOLATION_SECONDS = 0.1;

    /** What came before a gap is no guide to it. */
    private record Moment(long tick, Snapshot world, boolean afterGap) {}

    private final NavigableMap<Long, Moment> moments = new TreeMap<>();
    private final NetcodeSettings settings;
    private final EntityStore canvas;
    private final double mostAhead;

    public Timeline(NetcodeSettings settings, int tickRate) {
        this.settings = settings;
        canvas = settings.newWorld();
        mostAhead = EXTRAPOLATION_SECONDS * tickRate;
    }

    /** The same tick again replaces its snapshot. */
    public void record(long tick, Snapshot world, boolean afterGap) {
        Moment former = moments.get(tick);
        moments.put(tick, new Moment(tick, world, afterGap || (former != null && former.afterGap)));
    }

    /** The world at a tick, with the interpolated components blended. */
    public EntityView at(double tick) {
        return paint(tick).snapshot();
    }

    boolean isEmpty() {
        return moments.isEmpty();
    }

    boolean remembers(Entity entity) {
        return moments.descendingMap().values().stream().anyMatch(moment -> moment.world.exists(entity));
    }

    /** As far as extrapolation goes. */
    double horizon() {
        return (double) moments.lastKey() + mostAhead;
    }

    void forgetBefore(long tick) {
        Long kept = moments.floorKey(tick);
        if (kept != null) {
            moments.headMap(kept).clear();
        }
    }

    /** The result is painted over by the next call. */
    EntityStore paint(double wanted) {
        double tick = Math.max((double) moments.firstKey(), Math.min(wanted, horizon()));
        Moment base = Objects.requireNonNull(moments.floorEntry((long) tick)).getValue();
        canvas.restore(base.world);
        Map.Entry<Long, Moment> next = moments.higherEntry(base.tick);
        Map.Entry<Long, Moment> previous = moments.lowerEntry(base.tick);
        if (next != null && !next.getValue().afterGap) {
            blend(base, next.getValue(), tick - (double) base.tick);
        } else if (previous != null) {
            // Also on the way to a gap's end, or what had been extrapolated would snap back when that arrives.
            blend(previous.getValue(), base, Math.min(tick - (double) base.tick, mostAhead));
        }
        return canvas;
    }

    /** Moves the canvas on for so many ticks, at the speed that things had between two moments. */
    private void blend(Moment from, Moment to, double ticks) {
        if (to.afterGap || ticks == 0) {
            return;
        }
        double span = (double) (to.tick - from.tick);
        for (Interpolation rule : settings.interpolations.values()) {
            BiConsumer<Entity, Record> move = (entity, after) -> {
                Record before = from.world.find(entity, rule.type).orElse(null);
                if (before != null && !before.equals(after)) {
                    double[] difference = rule.blendable.difference(before, after);
                    if (rule.blendable.length(difference) <= rule.teleportBeyond * span) {
                        canvas.set(
                                entity, rule.blendable.shift(canvas.get(entity, rule.type), difference, ticks / span));
                    }
                }
            };
            to.world.find(Entity.WORLD, rule.type).ifPresent(singleton -> move.accept(Entity.WORLD, singleton));
            to.world.query(rule.type).forEach(move::accept);
        }
    }
}
