package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.room.context.PlayerClaim;
import io.tickwire.schema.evolution.StoredRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The players' data, and which room holds each. The rules of {@link RoomStore} apply. */
@Internal
public interface PlayerStore {
    /**
     * @param name the one under which they were last claimed
     * @param roomId the room that holds their data
     * @param components by name
     */
    record StoredPlayer(String id, String name, Optional<String> roomId, long token, Map<String, byte[]> components) {
        /** Each component by name, ready for JSON. */
        public Map<String, Object> readable() {
            Map<String, Object> data = new TreeMap<>();
            components.forEach(
                    (name, bytes) -> data.put(name, StoredRecord.read(bytes).readable()));
            return data;
        }
    }

    /**
     * Has a room hold a player, if no room does or the one that does is set aside. Their waiting messages go to it. Empty if
     * the node does not own the room under this epoch.
     */
    Optional<PlayerClaim> claim(String node, String roomId, long epoch, String playerId, String name);

    Optional<StoredPlayer> find(String playerId);

    /** The one with this id, and then, by name, those with a name that begins so in any case. They come without their components. */
    List<StoredPlayer> search(String text, int limit);

    /**
     * Deletes a player's data, name and messages. No token is given out for them again. Returns false, and does nothing, if
     * a room that is not set aside holds them.
     */
    boolean erase(String playerId);

    /** A name as {@link #search} compares it. Letter by letter, so that the start of a name folds as the whole does. */
    static String fold(String name) {
        int[] folded = name.codePoints()
                .map(Character::toUpperCase)
                .map(Character::toLowerCase)
                .toArray();
        return new String(folded, 0, folded.length);
    }
}
