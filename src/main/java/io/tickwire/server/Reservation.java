package io.tickwire.server;

import io.tickwire.room.Room;
import java.util.Optional;

/**
 * A place that is held for a player until they connect, or the room type's reservation timeout passes.
 *
 * @param invite the code with which others can come in, if it is a private room that has one
 */
public record Reservation(String roomId, Optional<String> invite) {
    static Reservation in(Room room) {
        return new Reservation(room.setup().id(), room.setup().invite());
    }
}
