package io.tickwire.cluster;

import io.tickwire.Internal;
import java.util.Optional;

/** A change to one room's row. It takes effect only if the row still has this epoch and the writer as its owner. */
@Internal
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface Write {
    String roomId();

    long epoch();

    /** The size of its checkpoint. */
    default int bytes() {
        return 0;
    }

    record Save(String roomId, long epoch, byte[] checkpoint) implements Write {
        @Override
        public int bytes() {
            return checkpoint.length;
        }
    }

    /**
     * Leaves the room without an owner.
     *
     * @param checkpoint empty to keep the one that is stored
     * @param successor the one node that may claim it, for as long as that node is live and not draining
     */
    record Release(String roomId, long epoch, Optional<byte[]> checkpoint, Optional<String> successor)
            implements Write {
        @Override
        public int bytes() {
            return checkpoint.map(last -> last.length).orElse(0);
        }
    }

    /**
     * Leaves the room without an owner or a start-up key, keeps its checkpoint, and notes why it could not be run.
     *
     * @param failed whether it loaded, and its game then failed. The writer becomes its successor, so that the other nodes do not each fail at it too
     */
    record SetAside(String roomId, long epoch, String problem, boolean failed) implements Write {}

    record Delete(String roomId, long epoch) implements Write {}
}
