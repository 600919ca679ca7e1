package io.tickwire.room.inbound;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.room.context.ClientLink;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/** What a connection puts into a room's inbox. */
@Internal
public sealed interface ClientEvent {
    ClientLink link();

    /**
     * Asks for a seat, or for the one that the player holds.
     *
     * @param session present when resuming, which never takes a new seat: the session to carry on, or 0 for a new one
     */
    record Join(ClientLink link, Identity identity, boolean spectator, OptionalLong session) implements ClientEvent {}

    record Message(ClientLink link, ClientMessage message) implements ClientEvent {}

    /** It brings its own stopwatch, since a room has no clock. */
    record Ping(ClientLink link, long token, LongSupplier nanosSinceArrival) implements ClientEvent {}

    record Leave(ClientLink link) implements ClientEvent {}
}
