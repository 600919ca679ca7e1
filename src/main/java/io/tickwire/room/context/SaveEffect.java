package io.tickwire.room.context;

import io.tickwire.Internal;
import java.util.Map;
import java.util.Set;

/**
 * What a room's save does beyond the room, in the same transaction and in order. Each can be applied again with no further
 * effect, since a write whose outcome is unknown is repeated.
 */
@Internal
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface SaveEffect {
    /**
     * Replaces some of a player's data, if this room still holds it under this token.
     *
     * @param replaced the names of the components that go, whether or not new ones take their place
     * @param components by name
     */
    record PutPlayer(String playerId, long token, Set<String> replaced, Map<String, byte[]> components)
            implements SaveEffect {}

    /** Lets other rooms claim the player, if this room still holds them under this token. Their messages wait. */
    record ReleasePlayer(String playerId, long token) implements SaveEffect {}

    /** One for a room that does not exist is kept, as undeliverable. */
    record Send(OutgoingMessage message) implements SaveEffect {}

    /** Something for the application's listeners. */
    record Publish(String id, String javaType, byte[] value) implements SaveEffect {}

    /** A message that this room was given has been dealt with for good, unless it is no longer for this room. */
    record Settle(long message, MessageOutcome outcome) implements SaveEffect {}

    /** A message's handler has failed. It is given to the room again, after a wait that grows with each attempt. */
    record Postpone(long message, String problem) implements SaveEffect {}

    /** This room has no handler for a player's message, which waits until the player is next claimed. */
    record Pass(long message) implements SaveEffect {}
}
