package io.tickwire.game;

import io.tickwire.Internal;
import java.util.Map;
import java.util.Objects;

/** Moves a world on by one tick, in two halves, so that inputs and commands can enter between them. */
@Internal
public final class Simulation {
    private final World world;
    private final Rules rules;

    public Simulation(Rules rules, Map<String, String> properties, long seed, Host host) {
        this.rules = rules;
        world = new World(rules.catalog().components(), rules.tickRate(), properties, seed, host);
    }

    /** A world to restore snapshots into and read, which has no room to ask anything of. */
    public static World detachedWorld(Rules rules, Map<String, String> properties) {
        return new World(rules.catalog().components(), rules.tickRate(), properties, 0, null);
    }

    public World world() {
        return world;
    }

    public void startTick() {
        world.setSingleton(new World.Clock(world.tick() + 1));
    }

    public void finishTick() {
        fireTimers();
        for (GameSystem system : rules.systems()) {
            system.update(world);
        }
        carryOutEffects();
    }

    private void fireTimers() {
        Agenda.Heap timers;
        while ((timers = agenda().timers()) != null && timers.first().dueAt() <= world.tick()) {
            world.setSingleton(agenda().withoutFirstTimer());
            carryOut(timers.first().effect());
        }
    }

    /** Effects that effects request run in the same tick; the budget is what ends a chain that never would. */
    private void carryOutEffects() {
        Agenda.Heap effects;
        for (int left = rules.effectBudget(); left > 0 && (effects = agenda().effects()) != null; left--) {
            world.setSingleton(agenda().withoutFirstEffect());
            carryOut(effects.first().effect());
        }
    }

    private void carryOut(Record effect) {
        if (effect instanceof World.Spawn spawn) {
            world.spawn(spawn.components().toArray(new Record[0]));
        } else {
            Objects.requireNonNull(rules.effects().get(effect.getClass())).accept(world, effect);
        }
    }

    private Agenda agenda() {
        return world.singleton(Agenda.class);
    }
}
