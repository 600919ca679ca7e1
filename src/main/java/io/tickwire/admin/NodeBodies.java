package io.tickwire.admin;

import io.tickwire.cluster.Node;
import io.tickwire.cluster.RoomStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the routes for nodes and unreadable rooms write. The names are the wire format. */
final class NodeBodies {
    record NodeList(String self, List<NodeSummary> items) {}

    record NodeSummary(
            String id,
            @Nullable String publicUrl,
            @Nullable String gameUrl,
            boolean draining,
            boolean silent,
            int rooms,
            int players,
            int maxRooms) {
        static NodeSummary of(Node node, boolean silent) {
            return new NodeSummary(
                    node.id(),
                    node.address().publicUrl().orElse(null),
                    node.address().gameUrl().orElse(null),
                    node.draining(),
                    silent,
                    node.rooms(),
                    node.players(),
                    node.maxRooms());
        }
    }

    record UnreadableRoom(String id, String type, String problem, long bytes) {
        static UnreadableRoom of(RoomStore.Unreadable stored) {
            return new UnreadableRoom(stored.room().id(), stored.room().type(), stored.problem(), stored.bytes());
        }
    }

    private NodeBodies() {}
}
