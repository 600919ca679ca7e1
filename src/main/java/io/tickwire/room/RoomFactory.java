package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.World;
import io.tickwire.replication.FullStateCache;
import jakarta.validation.Validator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Gives each room a world and a tracker of its own, and what all rooms of a node share.
 *
 * @param services runs the work of {@link World#call}, and rejects it when it has too much
 */
@Internal
public record RoomFactory(FullStateCache cache, Validator validator, Executor services, Telemetry telemetry) {
    /** A room of which nothing is kept. */
    public Room create(RoomSetup setup) {
        return create(setup, new Forgetful());
    }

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

    private static final class Forgetful implements Keeper {
        @Override
        public boolean owns() {
            return true;
        }

        @Override
        public boolean isWritable() {
            return true;
        }

        @Override
        public void offer(Supplier<byte[]> checkpoint) {}

        @Override
        public CompletableFuture<Void> commit(Supplier<byte[]> checkpoint) {
            return CompletableFuture.completedFuture(null);
        }
    }
}
