/** Writes a match down as it is played, and reads it back. */
@NullMarked
package io.tickwire.recording;

import org.jspecify.annotations.NullMarked;
