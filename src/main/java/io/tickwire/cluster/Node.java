package io.tickwire.cluster;

import io.tickwire.Internal;
import java.util.Optional;

/**
 * One running server, as it last described itself.
 *
 * @param id new at each start
 * @param draining whether it is handing its rooms over and takes no more
 */
@Internal
public record Node(String id, Address address, boolean draining, int rooms, int players, int maxRooms) {
    /**
     * Where clients reach a node. A node that is alone may leave both empty, and then answers by each request's host.
     *
     * @param publicUrl of its pages and routes
     * @param gameUrl of its game endpoint
     */
    public record Address(Optional<String> publicUrl, Optional<String> gameUrl) {
        public static final Address UNKNOWN = new Address(Optional.empty(), Optional.empty());
    }

    /** An empty room costs about as much as a player. */
    public int load() {
        return rooms + players;
    }

    public boolean takesRooms() {
        return !draining && rooms < maxRooms;
    }
}
