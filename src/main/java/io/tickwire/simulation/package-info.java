/** The operations that a room applies to its world. A lockstep client applies the same ones with the same code. */
@NullMarked
package io.tickwire.simulation;

import org.jspecify.annotations.NullMarked;
