package io.tickwire.room.context;

import io.tickwire.Internal;
import io.tickwire.game.Recipient;

/**
 * A message to be stored.
 *
 * @param key a recipient gets only the first message with each key
 * @param type the name of the record, for people
 */
@Internal
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record OutgoingMessage(Recipient to, String key, String type, byte[] value) {}
