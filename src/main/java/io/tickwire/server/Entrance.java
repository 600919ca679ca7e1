package io.tickwire.server;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.Peers;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.Topic;
import io.tickwire.game.Refusal;
import io.tickwire.room.Room;
import io.tickwire.room.Seating;
import java.time.Duration;
import java.util.Optional;

/** Finds the room that a SUBSCRIBE names. To a player with no place in it, a private room is no room at all. */
final class Entrance {
    private static final Topic<Visit, Topic.Nothing> VISIT = new Topic<>("visit", Visit.class, Topic.Nothing.class);
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    record Visit(String roomId, String playerId) {}

    private final RoomRegistry registry;
    private final Cluster cluster;

    Entrance(RoomRegistry registry) {
        this.registry = registry;
        cluster = registry.cluster();
        cluster.peers().answer(VISIT, visit -> {
            if (elsewhere(visit.roomId).isPresent()) {
                throw Cluster.roomInTransit();
            }
            here(visit.roomId, visit.playerId);
            return new Topic.Nothing();
        });
    }

    /** The other node that runs the room, or empty if this one does. Blocks, and throws a {@link Refusal}. */
    Optional<Node> elsewhere(String roomId, String playerId) {
        Optional<Node> owner = elsewhere(roomId);
        if (owner.isPresent() && !isListed(roomId)) {
            Peers.await(cluster.peers().ask(owner.get(), VISIT, new Visit(roomId, playerId), PATIENCE));
        }
        return owner;
    }

    /** Refuses a stranger at once. If that were left to the tick, what followed the SUBSCRIBE would get answers. */
    Room here(String roomId, String playerId) {
        Room room = registry.get(roomId);
        if (!room.seating().isKnownTo(playerId)) {
            throw Seating.noSuchRoom();
        }
        return room;
    }

    private Optional<Node> elsewhere(String roomId) {
        return Optional.of(registry.ownerOf(roomId)).filter(owner -> !cluster.isSelf(owner));
    }

    private boolean isListed(String roomId) {
        return cluster.read(() -> cluster.store().locate(roomId))
                .filter(RoomStore.Location::listed)
                .isPresent();
    }
}
