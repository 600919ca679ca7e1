package io.tickwire.room.context;

import io.tickwire.Internal;
import io.tickwire.game.Recipient;
import io.tickwire.game.StoredText;
import io.tickwire.schema.evolution.StoredRecord;

/**
 * A message to be stored.
 *
 * @param key a recipient gets only the first message with each key
 * @param type the name of the record, for people
 */
@Internal
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record OutgoingMessage(Recipient to, String key, String type, byte[] value) {
    /** Throws an {@link IllegalArgumentException} or a {@link Refusal} that says why it cannot be stored. */
    public static OutgoingMessage of(Recipient to, String key, Record message) {
        return new OutgoingMessage(
                StoredText.require(to), key, message.getClass().getSimpleName(), StoredRecord.write(message));
    }
}
