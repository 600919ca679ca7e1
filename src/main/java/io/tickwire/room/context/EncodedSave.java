package io.tickwire.room.context;

import io.tickwire.Internal;
import java.util.Comparator;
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

    public static EncodedSave whole(byte[] checkpoint) {
        return new EncodedSave(Kind.WHOLE, checkpoint, List.of(), 0);
    }

    public boolean isEmpty() {
        return kind == Kind.NOTHING && effects.isEmpty();
    }

    /** Whether its bytes are a checkpoint. */
    public boolean isWhole() {
        return kind == Kind.WHOLE || kind == Kind.KEPT;
    }

    /** Whether it writes a player's data, or sends, publishes or settles a message. */
    public boolean exchanges() {
        return effects.stream()
                .anyMatch(effect -> effect instanceof SaveEffect.PutPlayer
                        || effect instanceof SaveEffect.Send
                        || effect instanceof SaveEffect.Publish
                        || effect instanceof SaveEffect.Settle);
    }

    /** In their order, except that messages are settled first, before a release takes them from the room. */
    public List<SaveEffect> effectsToApply() {
        return effects.stream()
                .sorted(Comparator.comparing(effect -> !(effect instanceof SaveEffect.Settle)))
                .toList();
    }
}
