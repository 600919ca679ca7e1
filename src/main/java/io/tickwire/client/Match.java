package io.tickwire.client;

import java.net.URI;
import java.util.Optional;

/**
 * A place that matchmaking has reserved.
 *
 * @param url where to connect
 * @param invite the code to give to friends, for a private room
 */
public record Match(String roomId, URI url, Optional<String> invite) {}
