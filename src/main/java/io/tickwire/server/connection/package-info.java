/** A client's connection, whatever its transport: the STOMP state machine, heart-beats, and the way into a room. */
@NullMarked
package io.tickwire.server.connection;

import org.jspecify.annotations.NullMarked;
