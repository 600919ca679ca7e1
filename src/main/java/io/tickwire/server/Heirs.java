package io.tickwire.server;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.room.Room;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Chooses a node for each room that leaves. It counts what it has sent, since the nodes' own figures come late. */
final class Heirs {
    private final Cluster cluster;
    private final Map<String, Node> expected = new HashMap<>();

    Heirs(Cluster cluster) {
        this.cluster = cluster;
    }

    synchronized Optional<Node> pick(Room room) {
        Optional<Node> heir = cluster.others().stream()
                .filter(Node::takesRooms)
                .map(node -> expected.getOrDefault(node.id(), node))
                .filter(Node::takesRooms)
                .min(Comparator.comparingInt(Node::load));
        heir.ifPresent(node -> expected.put(
                node.id(),
                new Node(
                        node.id(),
                        node.address(),
                        node.draining(),
                        node.rooms() + 1,
                        node.players() + room.status().players(),
                        node.maxRooms())));
        return heir;
    }
}
