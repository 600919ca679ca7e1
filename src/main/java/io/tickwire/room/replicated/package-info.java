/** A room whose clients get diffs of their own views, and the history that lag compensation and kill-cams read. */
@NullMarked
package io.tickwire.room.replicated;

import org.jspecify.annotations.NullMarked;
