/** Who has, or has been promised, a place in a room. */
@NullMarked
package io.tickwire.room.members;

import org.jspecify.annotations.NullMarked;
