/**
 * Who is in a room. {@code Seating} counts and reserves places, the {@code Roster} takes each {@code Member} through joining, dropping, resuming and leaving, and the {@code Lifecycle} moves the room on as it fills and empties.
 */
@NullMarked
package io.tickwire.room.members;

import org.jspecify.annotations.NullMarked;
