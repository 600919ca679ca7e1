package io.tickwire.server.matchmaking;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.NodeRpc;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.server.directory.RoomDirectory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Players who wait for a match of their rating. A type's tickets are on one node, its coordinator. The players poll, so
 * a ticket whose player has gone simply lapses, and one whose coordinator has gone is entered anew. Safe for any thread.
 */
@Internal
public final class MatchQueue {
    static final int MAX_TICKETS = 100_000;
    static final Duration LAPSE = Duration.ofSeconds(5);

    /** What a node says whose build lacks the type, its queue or a property. */
    private static final Set<String> OTHER_BUILD = Set.of(Code.NO_SUCH_TYPE, Code.NO_QUEUE, Code.INVALID);

    private final Cluster cluster;
    private final Placement placement;
    private final ScatterGather scatterGather;
    private final JoinById joinById;
    private final QueueCoordinator local;

    public MatchQueue(RoomDirectory directory, Placement placement, JoinById joinById, LongSupplier clock) {
        this.placement = placement;
        cluster = directory.cluster();
        scatterGather = placement.scatterGather();
        this.joinById = joinById;
        local = new QueueCoordinator(directory, clock);
    }

    /** Enters the queue or keeps a place in it, and gives the match once there is one. Throws a {@link Refusal}. */
    public Optional<Seat> poll(Identity player, String typeName, Map<String, String> properties) {
        try {
            ScatterGather.Answer<Tickets.Standing> answer =
                    askCoordinator(new MatchQuery(player.id(), typeName, properties, false));
            return follow(player, answer.node(), answer.body());
        } catch (Refusal refusal) {
            if (refusal.code().equals(Code.UNAVAILABLE)) {
                return Optional.empty(); // A node or a room is on the move, and the next poll will find it.
            }
            throw refusal;
        }
    }

    public void leave(Identity player) {
        scatterGather.askAll(QueueCoordinator.LEAVE, new QueueCoordinator.Leaver(player.id()));
    }

    /** The coordinator is the first node in the type's order that answers and has the queue. */
    private ScatterGather.Answer<Tickets.Standing> askCoordinator(MatchQuery query) {
        Refusal own = NodeRpc.silence();
        for (Node node : scatterGather.ranked(query.key())) {
            try {
                Optional<Tickets.Standing> standing = scatterGather.ask(node, QueueCoordinator.POLL, query);
                if (standing.isPresent()) {
                    return new ScatterGather.Answer<>(node, standing.get());
                }
            } catch (Refusal refusal) {
                if (!OTHER_BUILD.contains(refusal.code())) {
                    throw refusal;
                }
                own = cluster.isSelf(node) ? refusal : own;
            }
        }
        throw own;
    }

    private Optional<Seat> follow(Identity player, Node coordinator, Tickets.Standing standing) {
        return switch (standing.state()) {
            case ABSENT -> enter(player, coordinator, standing.pool());
            case WAITING -> Optional.empty();
            case GROUPED -> open(coordinator, standing).flatMap(roomId -> collect(player, coordinator, roomId));
            case MATCHED -> standing.roomId().flatMap(roomId -> collect(player, coordinator, roomId));
        };
    }

    private Optional<Seat> enter(Identity player, Node coordinator, Tickets.Pool pool) {
        QueueCoordinator.Engaged engaged = recall(List.of(player.id()), pool, coordinator);
        String roomId = engaged.rooms().get(player.id());
        if (roomId != null) {
            return collect(player, coordinator, roomId);
        } else if (!engaged.opening().isEmpty()) {
            return Optional.empty();
        }
        QueueCoordinator.Entry entry = new QueueCoordinator.Entry(player, pool, local.rate(player, pool.type()));
        return scatterGather
                .ask(coordinator, QueueCoordinator.ENTER, entry)
                .flatMap(standing -> follow(player, coordinator, standing));
    }

    /** The group is recalled once more, because two nodes may each take themselves for the coordinator for a moment. */
    private Optional<String> open(Node coordinator, Tickets.Standing standing) {
        Tickets.Pool pool = standing.pool();
        List<String> dropped = new ArrayList<>();
        Optional<String> roomId = Optional.empty();
        try {
            QueueCoordinator.Engaged engaged = recall(standing.group(), pool, coordinator);
            dropped.addAll(engaged.rooms().keySet());
            dropped.addAll(engaged.opening());
            if (dropped.isEmpty()) {
                Placement.Order order = new Placement.Order(
                        pool.type(),
                        pool.properties(),
                        RoomDirectory.Access.RESERVED,
                        Optional.empty(),
                        false,
                        standing.group());
                roomId = Optional.of(placement.open(order).roomId());
            }
        } catch (Refusal noRoomToBeHad) {
            // It is no fault of whoever happens to poll: all keep their places until a room closes.
        } finally {
            scatterGather.ask(
                    coordinator,
                    QueueCoordinator.SETTLE,
                    new QueueCoordinator.Outcome(standing.group(), pool, roomId, dropped));
        }
        return roomId;
    }

    /** Empty if the room has closed or the seat has run out, and then the next poll enters the queue again. */
    private Optional<Seat> collect(Identity player, Node coordinator, String roomId) {
        Optional<Seat> match = Optional.empty();
        try {
            match = Optional.of(joinById.byId(roomId, player.id(), false));
        } catch (Refusal refusal) {
            if (!refusal.code().equals(Code.NO_SUCH_ROOM)) {
                throw refusal;
            }
        }
        scatterGather.ask(coordinator, QueueCoordinator.LEAVE, new QueueCoordinator.Leaver(player.id()));
        return match;
    }

    private QueueCoordinator.Engaged recall(List<String> playerIds, Tickets.Pool pool, Node coordinator) {
        QueueCoordinator.Engaged all = new QueueCoordinator.Engaged(new HashMap<>(), new ArrayList<>());
        if (!scatterGather.isAlone()) {
            for (ScatterGather.Answer<QueueCoordinator.Engaged> answer : scatterGather.askAll(
                    QueueCoordinator.RECALL, new QueueCoordinator.Recall(playerIds, pool, coordinator.id()))) {
                all.rooms().putAll(answer.body().rooms());
                all.opening().addAll(answer.body().opening());
            }
        }
        return all;
    }
}
