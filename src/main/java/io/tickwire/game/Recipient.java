package io.tickwire.game;

import io.tickwire.Internal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whom a stored message is for: a room or a player. Immutable. */
public final class Recipient {
    /** How the recipient is named. */
    @Internal
    public enum Kind {
        ROOM,
        KEYED_ROOM,
        PLAYER
    }

    private final Kind kind;
    private final String type;
    private final String name;

    private Recipient(Kind kind, String type, String name) {
        this.kind = kind;
        this.type = Objects.requireNonNull(type);
        this.name = Objects.requireNonNull(name);
    }

    /** The room with this id. */
    public static Recipient room(String roomId) {
        return new Recipient(Kind.ROOM, "", roomId);
    }

    /** The room of this type with this key. A message does not create it. */
    public static Recipient keyed(String type, String key) {
        return new Recipient(Kind.KEYED_ROOM, type, key);
    }

    /** The player with this {@link Identity#id}, in whichever room holds their data. They need not have played yet. */
    public static Recipient player(String playerId) {
        return new Recipient(Kind.PLAYER, "", playerId);
    }

    /** The reverse of {@link #toString}. */
    @Internal
    public static Recipient parse(String text) {
        String[] parts = text.split(":", text.startsWith("key:") ? 3 : 2);
        return switch (parts[0]) {
            case "room" -> room(parts[1]);
            case "key" -> keyed(parts[1], parts[2]);
            default -> player(parts[1]);
        };
    }

    @Internal
    public Kind kind() {
        return kind;
    }

    /** Empty but for a keyed room. */
    @Internal
    public String type() {
        return type;
    }

    /** The id or the key. */
    @Internal
    public String name() {
        return name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Recipient that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** One of {@code room:ID}, {@code key:TYPE:KEY} and {@code player:ID}. */
    @Override
    public String toString() {
        return switch (kind) {
            case ROOM -> "room:" + name;
            case KEYED_ROOM -> "key:" + type + ":" + name;
            case PLAYER -> "player:" + name;
        };
    }
}
