/** Wires a node from the host's {@code RoomType} beans and the {@code tickwire.*} properties, and runs it. */
@NullMarked
package io.tickwire.autoconfigure;

import org.jspecify.annotations.NullMarked;
