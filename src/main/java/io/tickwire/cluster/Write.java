package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.room.context.EncodedSave;
import java.util.Optional;
import java.util.OptionalLong;

/** A change to one room. It takes effect, with all of its save, only if the row still has this epoch and the writer as its owner. */
@Internal
public sealed interface Write {
    String roomId();

    long epoch();

    default EncodedSave save() {
        return EncodedSave.NOTHING;
    }

    record Save(String roomId, long epoch, EncodedSave save) implements Write {}

    /**
     * Leaves the room without an owner.
     *
     * @param successor the one node that may claim it, for as long as that node is live and not draining
     */
    record Release(String roomId, long epoch, EncodedSave save, Optional<String> successor) implements Write {}

    /**
     * Leaves the room without an owner, and no orphan: it is claimed only by its id. It holds no player afterwards.
     *
     * @param wakeAt its next alarm, in milliseconds since 1970
     */
    record Sleep(String roomId, long epoch, EncodedSave save, OptionalLong wakeAt) implements Write {}

    /**
     * Makes one of the room's earlier saves its present one, and releases it to the writer. Its players are released with
     * their data as it is.
     *
     * @param save the room's last state, which joins the earlier saves so that this can be undone
     * @param to the {@link EncodedSave#at} of the earlier save. If there is none such, the room keeps its last state
     */
    record Rewind(String roomId, long epoch, EncodedSave save, long to) implements Write {
        @Override
        public boolean keepsSave() {
            return save.isWhole() && save.at() != to;
        }
    }

    /**
     * Leaves the room without an owner or a start-up key, keeps its save, and notes why it could not be run.
     *
     * @param failed whether it loaded, and its game then failed. The writer becomes its successor, so that the other nodes
     *     do not each fail at it too
     */
    record SetAside(String roomId, long epoch, String problem, boolean failed) implements Write {}

    /** After the save's effects, deletes the room with all its saves. Its players are released, and its messages undeliverable. */
    record Delete(String roomId, long epoch, EncodedSave save) implements Write {}

    /** Whether its checkpoint joins the earlier saves. */
    default boolean keepsSave() {
        return save().kind() == EncodedSave.Kind.KEPT;
    }
}
