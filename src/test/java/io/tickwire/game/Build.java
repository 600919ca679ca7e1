package io.tickwire.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tickwire.ecs.Entity;
import io.tickwire.save.SavedWorld;
import io.tickwire.schema.WireException;
import io.tickwire.simulation.Op;
import io.tickwire.simulation.Simulation;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One build of a game, with a world that runs without a room. */
record Build(Rules rules, Simulation simulation) {
    static Build of(RoomType.Builder game) {
        return of(game.build().rules(), 0);
    }

    static Build of(Rules rules, long seed) {
        // These worlds ask nothing of their host.
        WorldHost host = (WorldHost) Proxy.newProxyInstance(
                WorldHost.class.getClassLoader(), new Class<?>[] {WorldHost.class}, (proxy, method, arguments) -> null);
        return new Build(rules, new Simulation(rules.logic(), rules.catalog().shapes(), Map.of(), seed, host));
    }

    static RoomType.Builder game() {
        return RoomType.named("saved");
    }

    /** The save of a game that has these components, all on entity 1. */
    static byte[] saveOf(Record... components) {
        RoomType.Builder game = game();
        Stream.of(components).forEach(component -> game.components(component.getClass()));
        Build build = of(game);
        build.world().spawn(components);
        return build.save();
    }

    /** The lines of the error with which a game refuses a save. */
    static List<String> problemsOf(RoomType.Builder game, byte[] saved) {
        WireException refusal = catchThrowableOfType(WireException.class, () -> of(game).load(saved));
        assertThat(refusal).hasMessageStartingWith("this build cannot load all that was saved:");
        return refusal.getMessage()
                .lines()
                .skip(1)
                .map(line -> line.substring(2))
                .toList();
    }

    World world() {
        return simulation.world();
    }

    List<Record> firstEntity() {
        return world().components(new Entity(1));
    }

    byte[] save() {
        return SavedWorld.write(world().snapshot(), rules);
    }

    Build load(byte[] saved) {
        SavedWorld.read(saved, List.of(), world(), rules);
        return this;
    }

    void tick(int count) {
        for (int i = 0; i < count; i++) {
            simulation.apply(new Op.Start());
            simulation.apply(new Op.Run());
        }
    }
}
