package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.game.Identity;
import io.tickwire.protocol.MatchRequest;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Finds players their rooms, on any node. The HTTP routes use this bean, and so can a lobby of your own. Safe for any
 * thread.
 */
public final class Matchmaker {
    private final Cluster cluster;
    private final Placement placement;
    private final NamedRooms named;
    private final Vacancies vacancies;
    private final PublicRooms publicRooms;
    private volatile Supplier<Optional<String>> requestUrl = Optional::empty;

    @Internal
    public Matchmaker(RoomRegistry registry, Placement placement, LongSupplier clock) {
        this.placement = placement;
        cluster = registry.cluster();
        named = new NamedRooms(registry, placement.canvass());
        vacancies = new Vacancies(registry, placement, clock);
        publicRooms = new PublicRooms(registry, placement.canvass());
    }

    /**
     * Reserves a place. Asking again gives the same one, except for a new private room. It may wait for the database and
     * for other nodes, so do not call it from a tick.
     *
     * @throws Refusal if there is no such room, or no place in it
     */
    public Reservation match(Identity player, MatchRequest request) {
        return match(player, request, () -> {});
    }

    /** The last argument runs just before a room is opened for the player, and may throw to prevent that. */
    @Internal
    public Reservation match(Identity player, MatchRequest request, Runnable opening) {
        Function<Placement.Order, Reservation> open = order -> {
            opening.run();
            return Reservation.in(placement.open(order));
        };
        Wish wish = new Wish(player.id(), request.name(), request.properties(), request.spectator());
        Reservation place = switch (request.by()) {
            case TYPE -> vacancies.joinOrCreate(wish, open);
            case NEW_PRIVATE -> open.apply(wish.newRoom(RoomRegistry.Access.INVITE));
            case INVITE -> named.byInvite(request.name(), player.id(), request.spectator());
            case ROOM_ID -> named.byId(request.name(), player.id(), request.spectator());
        };
        return new Reservation(place.roomId(), place.invite(), place.address(), requestUrl);
    }

    /** Says how the HTTP request that a thread is serving reaches this node's game endpoint. */
    @Internal
    public void locateBy(Supplier<Optional<String>> requestUrl) {
        this.requestUrl = requestUrl;
    }

    /** A stretch of the public rooms that are not closing: node by node, and on each the oldest first. */
    @Internal
    public PublicRooms.Stretch listed(Optional<String> type, long skip, int limit) {
        return publicRooms.list(type, new Window(skip, limit));
    }

    /** Whether the room is on this node. */
    @Internal
    public boolean isHere(Reservation reservation) {
        return reservation.address().equals(cluster.self().address());
    }

    NamedRooms named() {
        return named;
    }
}
