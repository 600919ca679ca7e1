package io.tickwire.room.context;

import io.tickwire.Internal;
import java.util.Optional;

/**
 * A stored message on its way into a room.
 *
 * @param playerId empty if it is for the room itself
 */
@Internal
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record IncomingMessage(long id, Optional<String> playerId, byte[] value) {}
