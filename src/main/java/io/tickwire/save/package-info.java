/** A world as bytes that a later build of the game can load. */
@NullMarked
package io.tickwire.save;

import org.jspecify.annotations.NullMarked;
