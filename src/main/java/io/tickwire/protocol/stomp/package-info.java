/** STOMP 1.2 frames and heart-beats, for both ends of a connection. */
@NullMarked
package io.tickwire.protocol.stomp;

import org.jspecify.annotations.NullMarked;
