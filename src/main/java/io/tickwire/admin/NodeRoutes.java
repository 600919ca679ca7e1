package io.tickwire.admin;

import static io.tickwire.rest.Route.Caller.ADMIN;
import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import io.tickwire.Internal;
import io.tickwire.admin.NodeBodies.NodeList;
import io.tickwire.admin.NodeBodies.NodeSummary;
import io.tickwire.admin.NodeBodies.UnreadableRoom;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.RpcMethod;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.rest.Call;
import io.tickwire.rest.Page;
import io.tickwire.rest.Reply;
import io.tickwire.rest.Route;
import io.tickwire.server.directory.RoomOwnership;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Lists and drains the nodes, and shows the stored rooms that none of them can run. */
@Internal
public final class NodeRoutes {
    private static final RpcMethod<RpcMethod.Nothing, NodeSummary> REPORT =
            new RpcMethod<>("admin-node", RpcMethod.Nothing.class, NodeSummary.class);
    private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(10);
    private static final String DRAIN = "/admin/nodes/{id}/drain";
    private static final String UNREADABLE = "/admin/unreadable-rooms";

    private final Cluster cluster;
    private final RoomOwnership ownership;

    public NodeRoutes(Cluster cluster, RoomOwnership ownership) {
        this.cluster = cluster;
        this.ownership = ownership;
        cluster.rpc().answer(REPORT, nothing -> NodeSummary.of(cluster.self(), false));
    }

    public List<Route> routes() {
        return List.of(
                ADMIN.may(GET, "/admin/nodes")
                        .answers(200, NodeList.class)
                        .to("listNodes", "List the live nodes with their load", call -> list()),
                ADMIN.may(POST, DRAIN)
                        .on(call -> named(cluster, call.id()))
                        .answers(200, NodeSummary.class)
                        .to("drainNode", "Have a node hand its rooms over; the id may be self", call -> drain()),
                ADMIN.may(DELETE, DRAIN)
                        .on(call -> named(cluster, call.id()))
                        .answers(200, NodeSummary.class)
                        .to("undrainNode", "Let a node take rooms again", call -> undrain()),
                ADMIN.may(GET, UNREADABLE)
                        .query("page", "size")
                        .answers(200, Page.typeOf(UnreadableRoom.class))
                        .to("listUnreadableRooms", "List the stored rooms that cannot be restored", this::unreadable),
                ADMIN.may(POST, UNREADABLE + "/{id}/retry")
                        .answers(204, Void.class)
                        .to("retryUnreadableRoom", "Run a room that is set aside from its save again", this::retry),
                ADMIN.may(DELETE, UNREADABLE + "/{id}")
                        .answers(204, Void.class)
                        .to("deleteUnreadableRoom", "Delete an unreadable room with its checkpoint", this::discard));
    }

    /** A live node. It asks the store only about one that this node has not heard of. */
    static Node named(Cluster cluster, String id) {
        return id.equals("self")
                ? cluster.self()
                : among(cluster.nodes(), id)
                        .or(() -> among(cluster.read(cluster.store()::nodes), id))
                        .orElseThrow(() -> new Refusal(Code.NO_SUCH_NODE, "No live node has this id"));
    }

    private static Optional<Node> among(List<Node> nodes, String id) {
        return nodes.stream().filter(node -> node.id().equals(id)).findFirst();
    }

    /** Asks each node, since what the store has is as old as the node's last renewal. */
    private Reply list() {
        List<CompletableFuture<NodeSummary>> reports = cluster.nodes().stream()
                .map(node -> cluster.rpc()
                        .ask(node, REPORT, new RpcMethod.Nothing(), RoomSummaries.ROLL_CALL)
                        .exceptionally(silence -> NodeSummary.of(node, true)))
                .toList();
        return Reply.ok(new NodeList(
                cluster.settings().nodeId(),
                reports.stream().map(CompletableFuture::join).toList()));
    }

    private Reply drain() {
        // On a copy, since the timeout must not end the drain's own future.
        ownership
                .drain()
                .copy()
                .completeOnTimeout(null, DRAIN_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        return Reply.ok(NodeSummary.of(cluster.self(), false));
    }

    private Reply undrain() {
        ownership.undrain();
        return Reply.ok(NodeSummary.of(cluster.self(), false));
    }

    private Reply unreadable(Call call) {
        return Reply.ok(Page.of(call, cluster.read(cluster.store()::unreadable), UnreadableRoom::of));
    }

    private Reply retry(Call call) {
        if (setAside(call.id()).isEmpty()) {
            throw new Refusal(Code.NO_SUCH_ROOM, "No unreadable room has this id");
        } else if (!ownership.retry(call.id())) {
            throw new Refusal(
                    Code.UNAVAILABLE,
                    "No node could run the room"
                            + setAside(call.id())
                                    .map(room -> ": " + room.problem())
                                    .orElse(""));
        }
        return Reply.noContent();
    }

    private Optional<RoomStore.Unreadable> setAside(String id) {
        return cluster.read(cluster.store()::unreadable).stream()
                .filter(stored -> stored.room().id().equals(id))
                .findFirst();
    }

    private Reply discard(Call call) {
        if (!call.id().matches("\\w{1,64}")
                || !cluster.read(() -> cluster.store().discard(call.id()))) {
            throw new Refusal(Code.NO_SUCH_ROOM, "No unreadable room has this id");
        }
        return Reply.noContent();
    }
}
