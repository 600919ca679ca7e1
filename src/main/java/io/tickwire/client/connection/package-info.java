/** Keeps a STOMP session open to a room, on whichever node and transport. It uses no other package of the client. */
@NullMarked
package io.tickwire.client.connection;

import org.jspecify.annotations.NullMarked;
