package io.tickwire.room;

import io.tickwire.Internal;
import java.util.List;
import java.util.Map;

/** What an admin sees of a room beyond its status. */
@Internal
public record RoomDetails(RoomStatus status, List<Seat> seats, Map<String, Long> bytesByComponent) {
    /** A spectator's entity is 0. */
    public record Seat(String playerId, String name, long entity, boolean spectator, boolean connected) {}
}
