package io.tickwire.server.matchmaking;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import java.util.Optional;

/** A place that a room has promised, as it goes between nodes. */
@Internal
public record Seat(String roomId, Optional<String> invite, Node.Address address) {}
