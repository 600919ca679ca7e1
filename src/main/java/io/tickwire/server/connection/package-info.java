/**
 * A client's connection, whatever carries it: the STOMP state machine, its limits, and the way into a room.
 *
 * <p>A new transport implements {@code Socket}, or extends {@code WebSocketStream} if it has only a stream of bytes, gives
 * that to {@code StompEndpoint.accept}, and passes what it reads to the {@code StompConnection} that it gets back: through
 * an {@code InboundQueue} if it reads on an event loop. One that frames messages itself, as QUIC does, implements
 * {@code MessageSocket}.
 */
@NullMarked
package io.tickwire.server.connection;

import org.jspecify.annotations.NullMarked;
