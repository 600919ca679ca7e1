/**
 * Saving and loading a room. The {@code Checkpointer} decides when, and gathers each part's {@code Saved} record into a {@code Checkpoint}, which is the stored format.
 */
@NullMarked
package io.tickwire.room.checkpoint;

import org.jspecify.annotations.NullMarked;
