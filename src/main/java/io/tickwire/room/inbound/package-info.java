/** What clients send, on its way into the world. */
@NullMarked
package io.tickwire.room.inbound;

import org.jspecify.annotations.NullMarked;
