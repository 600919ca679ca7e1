package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.game.RoomType;
import io.tickwire.room.context.RoomSetup;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/**
 * What the store knows of a room besides its owner and its checkpoint. Only the epoch ever changes.
 *
 * @param startupKey unique, so that however many nodes start, each start-up room is opened once
 */
@Internal
public record StoredRoom(
        String id,
        String type,
        Map<String, String> properties,
        boolean listed,
        Optional<String> invite,
        Optional<String> key,
        boolean permanent,
        Optional<String> startupKey,
        long seed,
        long epoch) {
    public static StoredRoom of(RoomSetup setup, Optional<String> startupKey) {
        return new StoredRoom(
                setup.id(),
                setup.type().name(),
                setup.properties(),
                setup.listed(),
                setup.invite(),
                setup.key(),
                setup.permanent(),
                startupKey,
                setup.seed(),
                setup.epoch());
    }

    /** A property that the type has gained since the room was created has its default. */
    public RoomSetup toSetup(RoomType named) {
        Map<String, String> all = named.rules().admission().defaults();
        all.putAll(properties);
        return new RoomSetup(id, named, Collections.unmodifiableMap(all), listed, invite, key, permanent, seed, epoch);
    }
}
