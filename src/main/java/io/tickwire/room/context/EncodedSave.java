package io.tickwire.room.context;

import io.tickwire.Internal;
import java.util.List;
/**
 * All that one transaction writes for a room.
 *
 * @param at the wall-clock time of its state, in milliseconds since 1970
 */
@Internal
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EncodedSave(Kind kind, byte[] bytes, List<SaveEffect> effects, long at) {
/** What the bytes are. */
public enum Kind {
/** There are none, and the stored state stays. */
NOTHING,
/** What has changed since the last write. They follow the checkpoint and the changes that are stored. */
CHANGES,
/** A checkpoint, which replaces all that is stored. */
WHOLE,
/** The same, and a copy joins the room's earlier saves. */
KEPT
}

public static final EncodedSave NOTHING = new EncodedSave(Kind.NOTHING, new byte[0], List.of(), 0);

public static EncodedSave whole(byte[] checkpoint) { return new EncodedSave(Kind.WHOLE, checkpoint, List.of(), 0); }

public boolean isEmpty() { return kind == Kind.NOTHING && effects.isEmpty(); }
}
