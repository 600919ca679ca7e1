package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.protocol.ClientMessage;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/** What a connection puts into a room's inbox. */
@Internal
public sealed interface Mail {
    Link link();

    /**
     * Asks for a seat, or for the one that the player holds.
     *
     * @param session present when resuming, which never takes a new seat: the session to carry on, or 0 for a new one
     */
    record Join(Link link, Identity identity, boolean spectator, OptionalLong session) implements Mail {}

    record Message(Link link, ClientMessage message) implements Mail {}

    /** It brings its own stopwatch, since a room has no clock. */
    record Ping(Link link, long token, LongSupplier nanosSinceArrival) implements Mail {}

    record Leave(Link link) implements Mail {}
}
