/** A replicated room's messages, from diffs to the game's records and its predictions. */
@NullMarked
package io.tickwire.client.replicated;

import org.jspecify.annotations.NullMarked;
