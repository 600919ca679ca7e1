package io.tickwire.server;

import com.fasterxml.jackson.annotation.JsonValue;
import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import io.tickwire.server.matchmaking.Seat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A place that is held for a player until they connect, or the room type's reservation timeout passes. As JSON it is
 * the match that a client joins, so a controller can return it as it is.
 *
 * @param invite the code with which others can come in, if it is a private room that has one
 * @param address of the node that runs the room; see {@link #url}
 * @param requestUrl the game endpoint as the HTTP request that this thread serves would reach it
 */
public record Reservation(
        String roomId,
        Optional<String> invite,
        @Internal Node.Address address,
        @Internal Supplier<Optional<String>> requestUrl) {
    @Internal
    public Reservation {}

    @Internal
    public Reservation(String roomId, Optional<String> invite, Node.Address address) {
        this(roomId, invite, address, Optional::empty);
    }

    /**
     * Where the player connects. A lone node without a public URL takes it from the HTTP request that this thread is
     * serving, and has none outside one.
     */
    public Optional<String> url() {
        return address.gameUrl().or(requestUrl);
    }

    /** A map, so that an application's naming strategy leaves the keys alone. */
    @JsonValue
    Map<String, Object> toJson() {
        Map<String, Object> match = new LinkedHashMap<>();
        match.put("roomId", roomId);
        url().ifPresent(url -> match.put("url", url));
        invite.ifPresent(code -> match.put("invite", code));
        url().flatMap(address::quic).ifPresent(quic -> match.put("quic", quic));
        return match;
    }

    @Internal
    public static Reservation of(Seat seat) {
        return new Reservation(seat.roomId(), seat.invite(), seat.address());
    }
}
