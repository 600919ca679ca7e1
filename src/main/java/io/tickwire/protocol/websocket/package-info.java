/** The WebSocket upgrade and framing, for both ends of a connection. */
@NullMarked
package io.tickwire.protocol.websocket;

import org.jspecify.annotations.NullMarked;
