/** The messages between a client and a room, and their limits. What carries them is in the packages below this one. */
@NullMarked
package io.tickwire.protocol;

import org.jspecify.annotations.NullMarked;
