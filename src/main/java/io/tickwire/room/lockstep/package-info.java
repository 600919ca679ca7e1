/** A room whose clients run the game too: frames go out, checksums come in, and a desync is diagnosed and repaired. */
@NullMarked
package io.tickwire.room.lockstep;

import org.jspecify.annotations.NullMarked;
