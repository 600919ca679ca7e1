package io.tickwire.client.connection;

import io.tickwire.Internal;
import io.tickwire.protocol.quic.QuicAddress;
import java.net.URI;
import java.util.Optional;

/** A room, and where its node takes WebSocket and perhaps QUIC. */
@Internal
public record RoomAddress(String roomId, URI url, Optional<String> invite, Optional<QuicAddress> quic) {}
