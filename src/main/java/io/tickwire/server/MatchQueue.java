package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.Peers;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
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
    private final Canvass canvass;
    private final NamedRooms named;
    private final QueueDesk desk;

    public MatchQueue(RoomRegistry registry, Placement placement, Matchmaker matchmaker, LongSupplier clock) {
        this.placement = placement;
        cluster = registry.cluster();
        canvass = placement.canvass();
        named = matchmaker.named();
        desk = new QueueDesk(registry, clock);
    }

    /** Enters the queue or keeps a place in it, and gives the match once there is one. Throws a {@link Refusal}. */
    public Optional<Reservation> poll(Identity player, String typeName, Map<String, String> properties) {
        try {
            Canvass.Answer<Tickets.Standing> answer =
                    askCoordinator(new Wish(player.id(), typeName, properties, false));
            return follow(player, answer.node(), answer.body());
        } catch (Refusal refusal) {
            if (refusal.code().equals(Code.UNAVAILABLE)) {
                return Optional.empty(); // A node or a room is on the move, and the next poll will find it.
            }
            throw refusal;
        }
    }

    public void leave(Identity player) {
        canvass.askAll(QueueDesk.LEAVE, new QueueDesk.Leaver(player.id()));
    }

    /** The coordinator is the first node in the type's order that answers and has the queue. */
    private Canvass.Answer<Tickets.Standing> askCoordinator(Wish wish) {
        Refusal own = Peers.silence();
        for (Node node : canvass.ranked(wish.key())) {
            try {
                Optional<Tickets.Standing> standing = canvass.ask(node, QueueDesk.POLL, wish);
                if (standing.isPresent()) {
                    return new Canvass.Answer<>(node, standing.get());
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

    private Optional<Reservation> follow(Identity player, Node coordinator, Tickets.Standing standing) {
        return switch (standing.state()) {
            case ABSENT -> enter(player, coordinator, standing.pool());
            case WAITING -> Optional.empty();
            case GROUPED -> open(coordinator, standing).flatMap(roomId -> collect(player, coordinator, roomId));
            case MATCHED -> standing.roomId().flatMap(roomId -> collect(player, coordinator, roomId));
        };
    }

    private Optional<Reservation> enter(Identity player, Node coordinator, Tickets.Pool pool) {
        QueueDesk.Engaged engaged = recall(List.of(player.id()), pool, coordinator);
        String roomId = engaged.rooms().get(player.id());
        if (roomId != null) {
            return collect(player, coordinator, roomId);
        } else if (!engaged.opening().isEmpty()) {
            return Optional.empty();
        }
        QueueDesk.Entry entry = new QueueDesk.Entry(player, pool, desk.rate(player, pool.type()));
        return canvass.ask(coordinator, QueueDesk.ENTER, entry)
                .flatMap(standing -> follow(player, coordinator, standing));
    }

    /** The group is recalled once more, because two nodes may each take themselves for the coordinator for a moment. */
    private Optional<String> open(Node coordinator, Tickets.Standing standing) {
        Tickets.Pool pool = standing.pool();
        List<String> dropped = new ArrayList<>();
        Optional<String> roomId = Optional.empty();
        try {
            QueueDesk.Engaged engaged = recall(standing.group(), pool, coordinator);
            dropped.addAll(engaged.rooms().keySet());
            dropped.addAll(engaged.opening());
            if (dropped.isEmpty()) {
                Placement.Order order = new Placement.Order(
                        pool.type(), pool.properties(), RoomRegistry.Access.RESERVED, false, standing.group());
                roomId = Optional.of(placement.open(order).roomId());
            }
        } catch (Refusal noRoomToBeHad) {
            // It is no fault of whoever happens to poll: all keep their places until a room closes.
        } finally {
            canvass.ask(coordinator, QueueDesk.SETTLE, new QueueDesk.Outcome(standing.group(), pool, roomId, dropped));
        }
        return roomId;
    }

    /** Empty if the room has closed or the seat has run out, and then the next poll enters the queue again. */
    private Optional<Reservation> collect(Identity player, Node coordinator, String roomId) {
        Optional<Reservation> match = Optional.empty();
        try {
            match = Optional.of(named.byId(roomId, player.id(), false));
        } catch (Refusal refusal) {
            if (!refusal.code().equals(Code.NO_SUCH_ROOM)) {
                throw refusal;
            }
        }
        canvass.ask(coordinator, QueueDesk.LEAVE, new QueueDesk.Leaver(player.id()));
        return match;
    }

    private QueueDesk.Engaged recall(List<String> playerIds, Tickets.Pool pool, Node coordinator) {
        QueueDesk.Engaged all = new QueueDesk.Engaged(new HashMap<>(), new ArrayList<>());
        if (!canvass.isAlone()) {
            for (Canvass.Answer<QueueDesk.Engaged> answer :
                    canvass.askAll(QueueDesk.RECALL, new QueueDesk.Recall(playerIds, pool, coordinator.id()))) {
                all.rooms().putAll(answer.body().rooms());
                all.opening().addAll(answer.body().opening());
            }
        }
        return all;
    }
}
