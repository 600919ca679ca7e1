package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Rules;
import io.tickwire.game.Simulation;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.FullStateCache;
import io.tickwire.replication.Replicator;
import io.tickwire.replication.Viewer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Restores snapshots one after another into a world of its own, and replicates that as one player saw it. */
final class Reenactment {
    private Reenactment() {}

    static byte[] encode(RoomSetup setup, List<Snapshot> snapshots, Entity as) {
        Rules rules = setup.type().rules();
        World world = Simulation.detachedWorld(rules, setup.properties());
        Replicator replicator = new Replicator(setup.id(), setup.epoch(), world, rules, new FullStateCache(0));
        Viewer viewer = replicator.watch(as);
        List<ServerMessage.KillCam.Frame> frames = new ArrayList<>();
        long firstTick = 0;
        Optional<? extends Record> lastInput = Optional.empty();
        for (Snapshot snapshot : snapshots) {
            world.restore(snapshot);
            viewer.hurry();
            replicator.flush();
            firstTick = frames.isEmpty() ? world.tick() : firstTick;
            Optional<? extends Record> input =
                    rules.neutralInput().flatMap(neutral -> world.find(as, neutral.getClass()));
            frames.add(new ServerMessage.KillCam.Frame(
                    input.equals(lastInput)
                            ? Optional.empty()
                            : input.map(value ->
                                    rules.catalog().codec(value.getClass()).encode(value)),
                    Optional.ofNullable(frames.isEmpty() ? replicator.fullState(viewer) : replicator.diff(viewer))));
            lastInput = input;
        }
        return new ServerMessage.KillCam(as, firstTick, frames).encode();
    }
}
