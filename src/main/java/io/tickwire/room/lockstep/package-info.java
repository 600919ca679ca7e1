/** A lockstep room's side of the wire: frames out, checksums in. */
@NullMarked
package io.tickwire.room.lockstep;

import org.jspecify.annotations.NullMarked;
