/** The {@code tickwire.*} properties, and how their values are read. */
@NullMarked
package io.tickwire.autoconfigure.properties;

import org.jspecify.annotations.NullMarked;
