package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.World;
import io.tickwire.replication.FullStateCache;
import jakarta.validation.Validator;
import java.util.concurrent.Executor;

/**
 * Gives each room a world and a tracker of its own, and what all rooms of a node share.
 *
 * @param services runs the work of {@link World#call}, and rejects it when it has too much
 */
@Internal
public record RoomFactory(FullStateCache cache, Validator validator, Executor services, Telemetry telemetry) {
    public Room create(RoomSetup setup, Keeper keeper) {
        return new Room(setup, this, keeper);
    }

    /**
     * @param setup as the room was created with, but for a higher epoch
     * @throws WireException naming the cause, if the checkpoint cannot be read
     */
    public Room restore(RoomSetup setup, Keeper keeper, byte[] checkpoint) {
        Room room = create(setup, keeper);
        room.checkpoints.load(checkpoint);
        return room;
    }
}
