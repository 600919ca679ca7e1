package io.tickwire.room.context;

import io.tickwire.Internal;
import java.util.function.Supplier;

/** A room at one moment. It is taken on the tick, at no cost that grows with the world, and encoded later on another thread. */
@Internal
@FunctionalInterface
public interface RoomCapture extends Supplier<byte[]> {
    /** A whole checkpoint. Safe for any thread. */
    @Override
    byte[] get();

    /** What the store lacks. This and {@link #settle} are for the one thread that writes the room, in turn. */
    default EncodedSave unwritten() {
        return EncodedSave.whole(get());
    }

    /** The same without the room's own state, for one that is being deleted. */
    default EncodedSave effectsOnly() {
        return EncodedSave.NOTHING;
    }

    /** @param written false if the store may or may not have what was last encoded */
    default void settle(boolean written) {}
}
