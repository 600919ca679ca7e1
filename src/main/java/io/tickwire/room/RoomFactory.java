package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.World;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.context.CallExecutor;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.NodeServices;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.StoredSave;
import io.tickwire.room.context.Telemetry;
import jakarta.validation.Validator;
import java.util.Optional;

/**
 * Gives each room a world and a tracker of its own, and what all rooms of a node share.
 *
 * @param calls runs the work of {@link World#call}
 */
@Internal
public record RoomFactory(FullStateCache cache, Validator validator, CallExecutor calls, Telemetry telemetry) {
    /**
     * @param setup as the room was created with, but for a higher epoch if it has a save
     * @throws WireException naming the cause, if the save cannot be read
     */
    public Room open(RoomSetup setup, CheckpointSink sink, NodeServices services, Optional<StoredSave> save) {
        Room room = new Room(setup, this, sink, services);
        save.ifPresent(room::load);
        return room;
    }

    /** A new room that stands alone. */
    public Room create(RoomSetup setup, CheckpointSink sink) {
        return open(setup, sink, NodeServices.NONE, Optional.empty());
    }
}
