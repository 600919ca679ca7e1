package io.tickwire.server;

import io.tickwire.cluster.StoredRoom;
import io.tickwire.game.RoomType;
import io.tickwire.room.Keeper;
import io.tickwire.room.Room;
import io.tickwire.room.RoomFactory;
import io.tickwire.room.RoomSetup;
import io.tickwire.schema.WireException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Makes a stored room with this build's room types, without running it. */
final class RoomLoader {
    private final Map<String, RoomType> types = new HashMap<>();
    private final RoomFactory factory;

    RoomLoader(Collection<RoomType> types, RoomFactory factory) {
        types.forEach(type -> this.types.put(type.name(), type));
        this.factory = factory;
    }

    /**
     * A room that was lost before its first checkpoint begins anew.
     *
     * @param latest whether the room is known to have run no further than this checkpoint
     * @throws WireException naming the cause, if this build cannot load all of it
     */
    Room load(StoredRoom stored, Keeper keeper, Optional<byte[]> checkpoint, boolean latest) {
        RoomType type = types.get(stored.type());
        if (type == null) {
            throw new WireException("this server has no room type " + stored.type());
        } else if (checkpoint.isPresent() && !RoomRegistry.isDurable(type)) {
            throw new WireException("the room has a save, which its type's Durability.NONE would discard");
        }
        RoomSetup setup = stored.toSetup(type);
        return checkpoint
                .map(bytes -> factory.restore(setup, keeper, bytes, latest))
                .orElseGet(() -> factory.create(setup, keeper));
    }

    /** Why this build cannot load the save, if it cannot. */
    Optional<String> problemWith(StoredRoom stored, byte[] checkpoint) {
        try {
            load(stored, Keeper.NONE, Optional.of(checkpoint), true);
            return Optional.empty();
        } catch (RuntimeException | StackOverflowError failure) {
            return Optional.of(FailedRooms.describe(failure));
        }
    }
}
