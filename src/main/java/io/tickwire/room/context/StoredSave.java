package io.tickwire.room.context;

import io.tickwire.Internal;
import java.util.List;
import java.util.Map;

/**
 * What a room is restored from.
 *
 * @param changes those that follow the checkpoint, oldest first
 * @param players the token of each player whose data the room holds
 * @param latest whether the room is known to have run no further, as when its node has just handed it over
 */
@Internal
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StoredSave(byte[] checkpoint, List<byte[]> changes, Map<String, Long> players, boolean latest) {
    public static StoredSave of(byte[] checkpoint, boolean latest) {
        return new StoredSave(checkpoint, List.of(), Map.of(), latest);
    }
}
