package io.tickwire.server.directory;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.room.Room;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Chooses a node for each room that leaves. It counts what it has sent, since the nodes' own figures come late. */
final class TargetSelector {
    private final Cluster cluster;
    private final LoadCheck loadCheck;
    private final Map<String, Node> expected = new HashMap<>();

    TargetSelector(Cluster cluster, LoadCheck loadCheck) {
        this.cluster = cluster;
        this.loadCheck = loadCheck;
    }

    /** The least loaded that can load the room, or empty if none has a place. Fails with the last one's reason if none can. */
    CompletableFuture<Optional<Node>> pick(Room room) {
        return pick(room, new HashSet<>(), CompletableFuture.completedFuture(Optional.empty()));
    }

    private CompletableFuture<Optional<Node>> pick(
            Room room, Set<String> tried, CompletableFuture<Optional<Node>> otherwise) {
        Node node = takeLeastLoaded(room, tried).orElse(null);
        if (node == null) {
            return otherwise;
        }
        return loadCheck.check(room, node).thenApply(loads -> Optional.of(node)).exceptionallyCompose(refusal -> {
            count(node, -1, -room.status().players());
            tried.add(node.id());
            return pick(room, tried, CompletableFuture.failedFuture(refusal));
        });
    }

    private synchronized Optional<Node> takeLeastLoaded(Room room, Set<String> tried) {
        Optional<Node> target = cluster.others().stream()
                .filter(node -> node.takesRooms() && !tried.contains(node.id()))
                .map(node -> expected.getOrDefault(node.id(), node))
                .filter(Node::takesRooms)
                .min(Comparator.comparingInt(Node::load));
        target.ifPresent(node -> count(node, 1, room.status().players()));
        return target;
    }

    private synchronized void count(Node target, int rooms, int players) {
        Node node = expected.getOrDefault(target.id(), target);
        expected.put(
                node.id(),
                new Node(
                        node.id(),
                        node.address(),
                        node.draining(),
                        node.rooms() + rooms,
                        node.players() + players,
                        node.maxRooms()));
    }
}
