package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.replication.FullStateCache;
import io.tickwire.replication.Replicator;
import io.tickwire.replication.Viewer;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.simulation.Op;
import java.util.List;
import java.util.function.Predicate;

/** A replicated room's broadcast: each client gets the changes to its own view. */
final class Diffs implements Broadcast {
    final Replicator replicator;

    private final World world;
    private final Rules rules;

    Diffs(RoomSetup setup, World world, FullStateCache cache) {
        this.world = world;
        rules = setup.type().rules();
        replicator = new Replicator(setup.id(), setup.epoch(), world, rules, cache);
    }

    @Override
    public StateFeed open(Member member) {
        return new ViewFeed(replicator, replicator.watch(member.entity), rules.tickRate(), member.session);
    }

    @Override
    public List<Op> flush() {
        replicator.flush();
        return List.of();
    }

    @Override
    public long revision() {
        return replicator.revision();
    }

    @Override
    public void startAt(long revision) {
        replicator.startAt(revision);
    }

    @Override
    public Snapshot world() {
        return world.snapshot();
    }

    /** The connected members who see an entity. Asked during a tick, and answered after its flush. */
    Predicate<Member> watchers(Entity entity) {
        Predicate<Viewer> sees = replicator.watchers(entity);
        return member ->
                member.outbox != null && member.outbox.viewer().filter(sees).isPresent();
    }
}
