package io.tickwire.room.context;

import io.tickwire.Internal;
import io.tickwire.game.RoomType;
import java.util.Map;
import java.util.Optional;

/**
 * What is fixed when a room is created.
 *
 * @param listed whether it is public; a private room takes a reservation
 * @param permanent whether it stays open while empty
 */
@Internal
public record RoomSetup(
        String id,
        RoomType type,
        Map<String, String> properties,
        boolean listed,
        Optional<String> invite,
        Optional<String> key,
        boolean permanent,
        long seed,
        long epoch) {}
