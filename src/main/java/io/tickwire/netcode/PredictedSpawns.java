package io.tickwire.netcode;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityStore;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Owner;
import io.tickwire.netcode.NetcodeSettings.SpawnRule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Entities that the client shows before the server has made them. One that is confirmed stands in for the server's. */
final class PredictedSpawns {
    /** An input that came late acts a few ticks after its own. */
    private static final int GRACE_TICKS = 3;

    /** The share of its error that a merged spawn keeps in each tick: enough that one born late never flies back. */
    private static final double ERROR_KEPT = 0.8;

    private static final class Spawn {
        final SpawnRule rule;
        final Entity id;
        final long born;
        /** As it was born, which is how the server's entity first arrives. */
        final Record identity;

        List<Record> before;

        /** Empty once its mover has ended it. */
        List<Record> components;

        /** Where the server's entity will be by the last predicted tick; empty until they have merged. */
        List<Record> course = List.of();

        @Nullable
        Entity confirmed;

        Spawn(SpawnRule rule, Entity id, long born, List<Record> components) {
            this.rule = rule;
            this.id = id;
            this.born = born;
            this.components = components;
            before = components;
            identity = find(components, rule.type())
                    .orElseThrow(() -> new IllegalStateException(
                            "A predicted spawn has no " + rule.type().getSimpleName() + " to be matched by"));
        }
    }

    private final NetcodeSettings settings;
    private final EntityView replica;
    private final Entity player;
    private final double dt;
    private final List<Spawn> spawns = new ArrayList<>();
    private final Set<Entity> replaced = new HashSet<>();
    private Set<Entity> known = Set.of();
    private long stepped;

    PredictedSpawns(NetcodeSettings settings, Entity player, int tickRate) {
        this.settings = settings;
        this.player = player;
        replica = settings.replica;
        dt = 1.0 / tickRate;
    }

    void step(long tick, Record input, EntityView predicted) {
        stepped = tick;
        for (Spawn spawn : spawns) {
            spawn.before = spawn.components;
            spawn.course = moved(spawn, spawn.course, predicted, tick);
            spawn.components = steered(moved(spawn, spawn.components, predicted, tick), spawn.course);
        }
        for (SpawnRule rule : settings.rules.spawns) {
            List<Record> components =
                    List.copyOf(rule.spawner().apply(input, new PredictedTick(predicted, player, player, dt, tick)));
            if (!components.isEmpty()) {
                spawns.add(new Spawn(rule, settings.nextLocalEntity(), tick, components));
            }
        }
    }

    /** Those ticks will be predicted again. */
    void forgetAfter(long tick) {
        spawns.removeIf(spawn -> spawn.confirmed == null && spawn.born > tick);
    }

    void acknowledge(long tick) {
        Set<Entity> present = new HashSet<>();
        for (SpawnRule rule : settings.rules.spawns) {
            for (Entity entity : replica.query(rule.type()).entities()) {
                present.add(entity);
                if (!known.contains(entity) && settings.owns(player, entity)) {
                    merge(rule, entity);
                }
            }
        }
        known = present;
        spawns.removeIf(spawn ->
                spawn.confirmed == null ? tick >= spawn.born + GRACE_TICKS : !present.contains(spawn.confirmed));
        spawns.forEach(spawn -> plot(spawn, tick));
    }

    private void plot(Spawn spawn, long acknowledged) {
        Entity entity = spawn.confirmed;
        if (entity == null) {
            return;
        }
        List<Record> actual = replica.components(entity);
        spawn.course = spawn.components.stream()
                .map(own -> find(actual, own.getClass()).orElse(own))
                .toList();
        for (long tick = acknowledged + 1; tick <= stepped; tick++) {
            spawn.course = moved(spawn, spawn.course, replica, tick);
        }
    }

    private List<Record> moved(Spawn spawn, List<Record> components, EntityView world, long tick) {
        return components.isEmpty()
                ? components
                : List.copyOf(
                        spawn.rule.mover().apply(components, new PredictedTick(world, player, spawn.id, dt, tick)));
    }

    private List<Record> steered(List<Record> components, List<Record> course) {
        List<Record> steered = new ArrayList<>();
        for (Record own : components) {
            BlendableFields blendable = settings.blendable(own.getClass());
            steered.add(find(course, own.getClass())
                    .map(aim -> blendable.shift(aim, blendable.difference(aim, own), ERROR_KEPT))
                    .orElse(own));
        }
        return steered;
    }

    void forgetUnless(Predicate<Entity> stillShown) {
        replaced.removeIf(stillShown.negate());
    }

    /** The phase is how far the present tick has gone, from 0 to 1. */
    void paint(EntityStore frame, double phase) {
        replaced.forEach(frame::destroy);
        for (Spawn spawn : spawns) {
            if (spawn.components.isEmpty()) {
                continue;
            }
            frame.spawnAs(spawn.id);
            frame.set(spawn.id, new Owner(player));
            if (spawn.confirmed != null) {
                replica.components(spawn.confirmed).forEach(component -> frame.set(spawn.id, component));
            }
            for (Record component : spawn.components) {
                BlendableFields blendable = settings.blendable(component.getClass());
                Record before = find(spawn.before, component.getClass()).orElse(component);
                frame.set(spawn.id, blendable.shift(component, blendable.difference(component, before), 1 - phase));
            }
        }
    }

    private void merge(SpawnRule rule, Entity entity) {
        Record actual = replica.get(entity, rule.type());
        for (Spawn spawn : spawns) {
            if (spawn.rule.equals(rule)
                    && spawn.confirmed == null
                    && rule.matcher().test(spawn.identity, actual)) {
                spawn.confirmed = entity;
                replaced.add(entity);
                return;
            }
        }
    }

    private static Optional<Record> find(List<Record> components, Class<?> type) {
        return components.stream().filter(type::isInstance).findFirst();
    }
}
