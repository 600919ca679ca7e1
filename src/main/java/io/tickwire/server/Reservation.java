package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import java.util.Optional;

/**
 * A place that is held for a player until they connect, or the room type's reservation timeout passes.
 *
 * @param invite the code with which others can come in, if it is a private room that has one
 * @param address of the node that runs the room; see {@link #url}
 */
public record Reservation(
        String roomId, Optional<String> invite, @Internal Node.Address address) {
    @Internal
    public Reservation {}

    /** Where the player connects. Empty on a lone node without a public URL, which is reached as it was asked. */
    public Optional<String> url() {
        return address.gameUrl();
    }

    static Reservation in(Placement.Placed room) {
        return new Reservation(room.roomId(), room.invite(), room.node().address());
    }
}
