/** The messages between a client and a room, and their limits. The packages below frame them; sockets are in {@code transport}. */
@NullMarked
package io.tickwire.protocol;

import org.jspecify.annotations.NullMarked;
