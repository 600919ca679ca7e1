package io.tickwire.client;

import java.net.URI;
import java.util.Optional;

/**
 * A place that matchmaking has reserved.
 *
 * @param url where to connect by WebSocket
 * @param invite the code to give to friends, for a private room
 * @param quic where the same node takes QUIC, if it does
 */
public record Match(String roomId, URI url, Optional<String> invite, Optional<QuicAddress> quic) {
    /** For a node that has only WebSocket. */
    public Match(String roomId, URI url, Optional<String> invite) {
        this(roomId, url, invite, Optional.empty());
    }
}
