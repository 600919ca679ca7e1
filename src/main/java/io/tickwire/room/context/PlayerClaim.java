package io.tickwire.room.context;

import io.tickwire.Internal;
import java.util.Map;

/** The store's answer to a room that asks for a player's data. */
@Internal
public sealed interface PlayerClaim {
    /**
     * @param token new with each claim of this player, and never 0
     * @param components by name; none for a new player
     */
    record Granted(long token, Map<String, byte[]> components) implements PlayerClaim {}

    /** A room has yet to release the player. It may be the one that asks. */
    record Held(String roomId, long token) implements PlayerClaim {}
}
