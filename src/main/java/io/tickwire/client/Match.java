package io.tickwire.client;

import io.tickwire.Internal;
import io.tickwire.protocol.quic.QuicAddress;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;

/** A room and the way to it, as matchmaking answers. Immutable. */
public final class Match {
    private final String roomId;
    private final URI url;
    private final Optional<String> invite;
    private final Optional<QuicAddress> quic;

    @Internal
    public Match(String roomId, URI url, Optional<String> invite, Optional<QuicAddress> quic) {
        this.roomId = roomId;
        this.url = url;
        this.invite = invite;
        this.quic = quic;
    }

    /** For a room that your own back end has chosen. The client starts on WebSocket. */
    public static Match of(String roomId, URI url) {
        return new Match(roomId, url, Optional.empty(), Optional.empty());
    }

    /** Stays the same when the room moves or is restored. */
    public String roomId() {
        return roomId;
    }

    /** The game endpoint of the room's node, {@code ws} or {@code wss}. */
    public URI url() {
        return url;
    }

    /** The code to give to friends, for a private room. */
    public Optional<String> invite() {
        return invite;
    }

    /** Where the same node takes QUIC, if it does. */
    Optional<QuicAddress> quic() {
        return quic;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Match match
                && roomId.equals(match.roomId)
                && url.equals(match.url)
                && invite.equals(match.invite)
                && quic.equals(match.quic);
    }

    @Override
    public int hashCode() {
        return Objects.hash(roomId, url, invite, quic);
    }

    @Override
    public String toString() {
        return roomId + " at " + url;
    }
}
