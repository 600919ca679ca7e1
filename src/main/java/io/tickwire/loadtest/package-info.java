/** Bots for any game, and what they measure. {@link io.tickwire.loadtest.LoadCommand} is the only way in. */
@NullMarked
package io.tickwire.loadtest;

import org.jspecify.annotations.NullMarked;
