package io.tickwire.netcode;

import io.tickwire.ecs.EntityView;
import java.util.ArrayList;
import java.util.List;

/** How one component of the player's own entities is predicted. Each method changes it, and returns it. */
public final class Prediction {
    /** What the server's system does to the component in one tick. It is run again on replays, so keep it pure. */
    @FunctionalInterface
    public interface Step<T, I> {
        /** Returns the value a tick later, never null. */
        T apply(T value, I input, TickContext context);
    }

    final Class<? extends Record> type;
    final BlendableFields blendable;
    final Step<Record, Record> step;
    final List<Class<? extends Record>> required = new ArrayList<>();
    double teleportBeyond = Double.POSITIVE_INFINITY;
    private final EntityView world;

    Prediction(Class<? extends Record> type, BlendableFields blendable, Step<Record, Record> step, EntityView world) {
        this.type = type;
        this.blendable = blendable;
        this.step = step;
        this.world = world;
    }

    /** Predicts only the entities that have this component too. */
    public Prediction with(Class<? extends Record> component) {
        required.add(NetcodeSettings.declared(component, world));
        return this;
    }

    /** A larger error is shown as a jump and not smoothed. */
    public Prediction teleportBeyond(double distance) {
        teleportBeyond = NetcodeSettings.distance(distance);
        return this;
    }
}
