package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.World;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.context.CallExecutor;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.Telemetry;
import jakarta.validation.Validator;

/**
 * Gives each room a world and a tracker of its own, and what all rooms of a node share.
 *
 * @param services runs the work of {@link World#call}
 */
@Internal
public record RoomFactory(FullStateCache cache, Validator validator, CallExecutor services, Telemetry telemetry) {
    public Room create(RoomSetup setup, CheckpointSink sink) {
        return new Room(setup, this, sink);
    }

    /**
     * @param setup as the room was created with, but for a higher epoch
     * @param latest whether the room is known to have run no further, as when its node has just handed it over
     * @throws WireException naming the cause, if the checkpoint cannot be read
     */
    public Room restore(RoomSetup setup, CheckpointSink sink, byte[] checkpoint, boolean latest) {
        Room room = create(setup, sink);
        room.load(checkpoint, latest);
        return room;
    }
}
