/** The game endpoint's beans, with one configuration for each transport. */
@NullMarked
package io.tickwire.autoconfigure.transport;

import org.jspecify.annotations.NullMarked;
