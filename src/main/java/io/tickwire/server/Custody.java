package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holdings;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.StorageState;
import io.tickwire.cluster.Topic;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Decides which rooms this node runs: takes those that have no node, and gives up those that it must or is told to. */
@Internal
public final class Custody {
    /** How often {@link #step} should be called. */
    public static final Duration STEP_INTERVAL = Duration.ofMillis(250);

    private static final Topic<Retry, Handover.Arrival> RETRY =
            new Topic<>("retry", Retry.class, Handover.Arrival.class);
    private static final Duration RETRY_PATIENCE = Duration.ofSeconds(3);

    record Retry(String roomId) {}

    private final Cluster cluster;
    private final Holdings holdings;
    private final RoomRegistry registry;
    private final Adoption adoption;
    private final LoadCheck loadCheck;
    private final Handover handover;
    private CompletableFuture<Void> spreading = CompletableFuture.completedFuture(null);
    private int stepsSinceSpread;
    private volatile boolean stopping;

    /** @param executor for steps that block */
    public Custody(Cluster cluster, Holdings holdings, RoomRegistry registry, Executor executor) {
        this.cluster = cluster;
        this.holdings = holdings;
        this.registry = registry;
        adoption = new Adoption(cluster, holdings, registry);
        loadCheck = new LoadCheck(registry, executor);
        handover = new Handover(cluster, registry, loadCheck, executor);
        cluster.peers()
                .answer(
                        RETRY,
                        retry -> cluster.read(() -> {
                            registry.failed().forget(retry.roomId);
                            adoption.inherit(retry.roomId, false);
                            return new Handover.Arrival(
                                    registry.find(retry.roomId).isPresent());
                        }));
        cluster.peers()
                .answer(
                        Handover.BEQUEATH,
                        bequest -> cluster.read(() -> {
                            adoption.inherit(bequest.roomId(), bequest.latest());
                            return new Handover.Arrival(
                                    registry.find(bequest.roomId()).isPresent());
                        }));
    }

    /** Joins the cluster, restores what waits, and opens the start-up rooms that no node has. Blocks. */
    public void start(Node.Address address, List<RoomType> startupRooms) {
        cluster.join(address, registry::load);
        adoption.sweep();
        Map<String, Integer> counts = new HashMap<>();
        for (RoomType type : startupRooms) {
            holdings.writeUrgent(); // One that was just set aside has to give up its key first.
            registry.openOnce(type, type.name() + "#" + counts.merge(type.name(), 1, Integer::sum));
        }
    }

    /** Sends away the rooms whose lease is gone. Does not block, so that it works while the store hangs. */
    public void dropLost() {
        registry.lost().forEach(handover::surrender);
    }

    /** Blocks. */
    @SuppressWarnings("FutureReturnValueIgnored") // A later step looks at what is left.
    public void step() {
        try {
            adoption.sweep();
            cluster.storage().worked(StorageState.Duty.CLAIMS);
        } catch (StorageFailure failure) {
            cluster.storage().failed(StorageState.Duty.CLAIMS, failure);
        }
        if (cluster.isDraining() && cluster.storage().isUp() && hasRested()) {
            spread();
        }
    }

    /**
     * Moves one of this node's rooms, to the named node or else the least loaded. Completes with the node once it runs
     * the room, or fails or throws with a {@link Refusal}.
     */
    public CompletableFuture<Node> move(Room room, Optional<String> nodeId) {
        if (!RoomRegistry.isDurable(room.setup().type())) {
            throw new Refusal(
                    Code.INVALID,
                    "Rooms of type " + room.setup().type().name() + " are never saved, so they cannot move");

        } else if (!cluster.storage().isUp()) {
            throw StorageFailure.refusal();
        }
        cluster.refresh();
        if (nodeId.isEmpty()) {
            return new Heirs(cluster, loadCheck)
                    .pick(room)
                    .thenCompose(heir -> moveTo(
                            room, heir.orElseThrow(() -> new Refusal(Code.SERVER_FULL, "No other node takes rooms"))));
        }
        Node heir = named(nodeId.get());
        if (cluster.isSelf(heir)) {
            return CompletableFuture.completedFuture(heir);
        } else if (!heir.takesRooms()) {
            throw new Refusal(Code.SERVER_FULL, "Node " + heir.id() + (heir.draining() ? " is draining" : " is full"));
        }
        return loadCheck.check(room, heir).thenCompose(loads -> moveTo(room, heir));
    }

    /** Has the nodes try a room that is set aside, until one runs it. Blocks, and returns whether one does. */
    public boolean retry(String roomId) {
        cluster.refresh();
        return cluster.nodes().stream()
                .anyMatch(node -> cluster.peers()
                        .ask(node, RETRY, new Retry(roomId), RETRY_PATIENCE)
                        .thenApply(Handover.Arrival::running)
                        .exceptionally(silent -> false)
                        .join());
    }

    /**
     * Takes no more rooms, and hands over those it has. Completes when all have gone that can go now; the rest play on
     * and follow when a node has a place. Rooms that are never saved stay until they close.
     */
    public CompletableFuture<Void> drain() {
        cluster.setDraining(true);
        return spread();
    }

    /** Ends a drain. Throws a {@link Refusal} if the node is stopping. */
    public void undrain() {
        if (stopping) {
            throw RoomRegistry.stopping();
        }
        cluster.setDraining(false);
    }

    /** The first step of a shutdown: a {@link #drain} that cannot be taken back. */
    public CompletableFuture<Void> startStopping() {
        stopping = true;
        registry.stop();
        return drain();
    }

    /**
     * The second step: leaves the remaining rooms in the store for the next node that starts, and closes the rest.
     *
     * @param keep false if the store ends with this process
     */
    public CompletableFuture<Void> stopRooms(boolean keep) {
        Reason reason = RoomRegistry.stopping().reason();
        return CompletableFuture.allOf(registry.all().stream()
                .map(room -> keep && RoomRegistry.isDurable(room.setup().type())
                        ? handover.move(room, Optional.empty())
                        : room.control().close(reason).exceptionally(closedAlready -> room.status()))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** The stored rooms that this node has tried and cannot run. */
    public List<String> unreadable() {
        return registry.failed().setAside();
    }

    /** The other nodes' figures must show what the last pass sent them, or the next would overfill them. */
    private synchronized boolean hasRested() {
        return spreading.isDone()
                && STEP_INTERVAL
                                .multipliedBy(++stepsSinceSpread)
                                .compareTo(cluster.settings().renewalInterval().multipliedBy(2))
                        > 0;
    }

    private synchronized CompletableFuture<Void> spread() {
        if (spreading.isDone()) {
            stepsSinceSpread = 0;

            spreading = handover.spread(registry.all().stream()
                    .filter(room -> RoomRegistry.isDurable(room.setup().type()))
                    .toList());
        }
        return spreading;
    }

    private CompletableFuture<Node> moveTo(Room room, Node heir) {
        return handover.move(room, Optional.of(heir)).thenApply(arrived -> {
            if (!arrived) {
                throw new Refusal(Code.UNAVAILABLE, "Node " + heir.id() + " did not take the room; look it up again");
            }
            return heir;
        });
    }

    private Node named(String nodeId) {
        return cluster.nodes().stream()
                .filter(node -> node.id().equals(nodeId))
                .findFirst()
                .orElseThrow(() -> new Refusal(Code.NO_SUCH_NODE, "No live node has this id"));
    }
}
