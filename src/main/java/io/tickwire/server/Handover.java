package io.tickwire.server;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holding;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.Topic;
import io.tickwire.room.Link;
import io.tickwire.room.Room;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Stops a room, leaves its last state in the store, has another node take it, and sends its clients after it. */
final class Handover {
    /** @param latest whether the room's very last state was saved */
    record Bequest(String roomId, boolean latest) {}

    record Arrival(boolean running) {}

    static final Topic<Bequest, Arrival> BEQUEATH = new Topic<>("bequeath", Bequest.class, Arrival.class);

    private static final Duration HEIR_PATIENCE = Duration.ofSeconds(3);

    /** A drain takes at most this many moves one after another. Fewer at once make each player's pause shorter. */
    private static final int MOVES_PER_LANE = 100;

    private final Cluster cluster;
    private final RoomRegistry registry;
    private final LoadCheck loadCheck;
    private final Executor executor;

    /** @param executor for the steps that block, which neither a tick nor the writer may run */
    Handover(Cluster cluster, RoomRegistry registry, LoadCheck loadCheck, Executor executor) {
        this.loadCheck = loadCheck;
        this.cluster = cluster;
        this.registry = registry;
        this.executor = executor;
    }

    /** Completes with whether the heir runs the room. It is false too for a room that has closed or is leaving already. */
    CompletableFuture<Boolean> move(Room room, Optional<Node> heir) {
        Optional<Holding> holding = registry.startLeaving(room);
        if (holding.isEmpty()) {
            return CompletableFuture.completedFuture(false);
        }
        return room.control()
                .suspend()
                .thenCompose(suspension -> holding.get()
                        .release(suspension.checkpoint(), heir.map(Node::id))
                        .thenComposeAsync(released -> bequeath(room, heir, holding.get()), executor)
                        .exceptionally(refused -> false)
                        .thenApply(arrived -> {
                            sendOn(suspension.links(), heir.filter(node -> arrived));
                            return arrived;
                        }))
                .exceptionally(closedFirst -> false);
    }

    /** For a room that this node may no longer run. If no other has taken it, it comes back here with nothing lost. */
    @SuppressWarnings("FutureReturnValueIgnored") // The release is tried until it works, and nobody waits for it.
    void surrender(Room room) {
        registry.startLeaving(room)
                .ifPresent(holding -> room.control().suspend().thenAccept(suspension -> {
                    holding.release(
                            suspension.checkpoint(),
                            Optional.of(cluster.settings().nodeId()));
                    sendOn(suspension.links(), Optional.empty());
                }));
    }

    /** Spreads the rooms over the other nodes. Those stay that no node has a place for or can load, and all while storage fails. */
    CompletableFuture<Void> spread(List<Room> rooms) {
        Heirs heirs = new Heirs(cluster, loadCheck);
        List<CompletableFuture<Boolean>> lanes = new ArrayList<>();
        int count = (rooms.size() + MOVES_PER_LANE - 1) / MOVES_PER_LANE;
        for (int lane = 0; lane < count; lane++) {
            CompletableFuture<Boolean> moves = CompletableFuture.completedFuture(true);
            for (int next = lane; next < rooms.size(); next += count) {
                Room room = rooms.get(next);
                moves = moves.thenCompose(before -> heirs.pick(room))
                        .exceptionally(noneCanLoadIt -> Optional.empty())
                        .thenCompose(chosen -> chosen.filter(heir -> cluster.isDraining()
                                        && cluster.storage().isUp())
                                .map(heir -> move(room, Optional.of(heir)))
                                .orElseGet(() -> CompletableFuture.completedFuture(false)));
            }
            lanes.add(moves);
        }
        return CompletableFuture.allOf(lanes.toArray(CompletableFuture<?>[]::new));
    }

    private CompletableFuture<Boolean> bequeath(Room room, Optional<Node> heir, Holding holding) {
        Bequest bequest =
                new Bequest(room.setup().id(), holding.encodingFailure().isEmpty());
        return heir.map(node -> cluster.peers()
                        .ask(node, BEQUEATH, bequest, HEIR_PATIENCE)
                        .thenApply(Arrival::running))
                .orElseGet(() -> CompletableFuture.completedFuture(false));
    }

    private static void sendOn(List<Link> links, Optional<Node> owner) {
        for (Link link : links) {
            if (owner.isPresent() && link instanceof Subscription subscription) {
                subscription.redirect(owner.get());
            } else {
                link.fail(Cluster.roomInTransit().reason());
            }
        }
    }
}
