package io.tickwire.protocol;

import io.tickwire.Internal;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What a player asks of matchmaking. Immutable: each method returns a new request. */
public final class MatchRequest {
    /** How the room is named. */
    @Internal
    public enum By {
        TYPE,
        NEW_PRIVATE,
        INVITE,
        ROOM_ID,
        KEY
    }

    private final By by;
    private final String name;
    private final String key;
    private final Map<String, String> properties;
    private final boolean spectator;

    private MatchRequest(By by, String name, String key, Map<String, String> properties, boolean spectator) {
        this.by = by;
        this.name = Objects.requireNonNull(name);
        this.key = Objects.requireNonNull(key);
        this.properties = Map.copyOf(properties);
        this.spectator = spectator;
    }

    /** A seat that the player holds in a room of this type, else one in the fullest public room, else a new room. */
    public static MatchRequest type(String type) {
        return new MatchRequest(By.TYPE, type, "", Map.of(), false);
    }

    /**
     * The one room of this type with this key, which is created if there is none. A key is up to 128 characters, and is
     * compared exactly. The room type says who may create and enter it; a player whose id is the key always may.
     */
    public static MatchRequest keyed(String type, String key) {
        return new MatchRequest(By.KEY, type, key, Map.of(), false);
    }

    /** A new private room of this type, with an invite code. */
    public static MatchRequest newPrivate(String type) {
        return new MatchRequest(By.NEW_PRIVATE, type, "", Map.of(), false);
    }

    /** The room with this invite code, typed in any case and with any spaces or dashes. */
    public static MatchRequest invite(String code) {
        return new MatchRequest(By.INVITE, code, "", Map.of(), false);
    }

    /** A public room from the list, or any room in which the player has a seat. */
    public static MatchRequest room(String roomId) {
        return new MatchRequest(By.ROOM_ID, roomId.strip(), "", Map.of(), false);
    }

    /** Only a room with this value for one of its type's properties; a new room gets the value. */
    public MatchRequest with(String property, String value) {
        Map<String, String> more = new HashMap<>(properties);
        more.put(property, value);
        return new MatchRequest(by, name, key, more, spectator);
    }

    /** To watch and not to play. A spectator never causes a room to be created. */
    public MatchRequest asSpectator() {
        return new MatchRequest(by, name, key, properties, true);
    }

    @Internal
    public By by() {
        return by;
    }

    @Internal
    public String name() {
        return name;
    }

    /** Empty unless it is by key. */
    @Internal
    public String key() {
        return key;
    }

    @Internal
    public Map<String, String> properties() {
        return properties;
    }

    @Internal
    public boolean spectator() {
        return spectator;
    }
}
