package io.tickwire.netcode;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The predicted values of one component of one entity, and the error that is still being smoothed away. */
final class PredictionTrack {
    private static final double HALF_LIFE_SECONDS = 0.06;

    final Prediction rule;
    final Entity entity;
    private final NavigableMap<Long, Record> values = new TreeMap<>();
    private final Entity player;
    private final double dt;
    private final double[] error;

    PredictionTrack(Prediction rule, Entity player, Entity entity, double dt, long tick, Record value) {
        this.rule = rule;
        this.player = player;
        this.entity = entity;
        this.dt = dt;
        error = rule.blendable.zero();
        values.put(tick, value);
    }

    @Nullable
    Record predictedFor(long tick) {
        return values.get(tick);
    }

    Record newest() {
        return values.lastEntry().getValue();
    }

    void restart(long tick, Record value) {
        values.clear();
        values.put(tick, value);
    }

    void forgetBefore(long tick) {
        values.headMap(tick).clear();
    }

    /** The oldest value always stays, to start from. */
    void forgetAfter(long tick) {
        values.tailMap(Math.max(tick, values.firstKey()), false).clear();
    }

    void stepTo(long tick, LongFunction<Record> inputs, EntityView world) {
        for (long next = values.lastKey() + 1; next <= tick; next++) {
            values.put(next, stepped(inputs.apply(next), world));
        }
    }

    /** Leans toward what an input will do, so that it shows before its tick has come. */
    void anticipate(Record former, Record input, double share, EntityView world) {
        double[] effect = rule.blendable.difference(stepped(former, world), stepped(input, world));
        if (rule.blendable.length(effect) <= rule.teleportBeyond) {
            addError(effect, share);
        }
    }

    /** Makes up for a change to the values, so that what is shown does not jump. */
    void smooth(Record before, Record after) {
        addError(rule.blendable.difference(after, before), 1);
        if (rule.blendable.length(error) > rule.teleportBeyond) {
            Arrays.fill(error, 0);
        }
    }

    void decay(double seconds) {
        addError(error, Math.pow(0.5, seconds / HALF_LIFE_SECONDS) - 1);
    }

    /** On the way to a tick's value from the one before, which it reaches as the next tick is due. */
    Record blended(double position) {
        long tick = (long) position;
        Record to = Objects.requireNonNullElse(values.floorEntry(tick), values.firstEntry())
                .getValue();
        Record from = values.get(tick - 1);
        if (from == null) {
            return to;
        }
        double[] back = rule.blendable.difference(to, from);
        return rule.blendable.length(back) > rule.teleportBeyond
                ? to
                : rule.blendable.shift(to, back, 1 - position % 1);
    }

    Record shown(double position) {
        return rule.blendable.shift(blended(position), error, 1);
    }

    private Record stepped(Record input, EntityView world) {
        return rule.step.apply(newest(), input, new PredictedTick(world, player, entity, dt, values.lastKey() + 1));
    }

    private void addError(double[] amounts, double share) {
        for (int i = 0; i < error.length; i++) {
            error[i] += amounts[i] * share;
        }
    }
}
