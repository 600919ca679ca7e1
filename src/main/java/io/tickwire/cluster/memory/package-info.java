/** A store and a bus that end with the process, for the test kit and the {@code memory} setting. */
@NullMarked
package io.tickwire.cluster.memory;

import org.jspecify.annotations.NullMarked;
