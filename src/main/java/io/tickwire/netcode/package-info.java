/** Hides latency: prediction, interpolation, rewinding and rollback. Nothing here reads a real clock. */
@NullMarked
package io.tickwire.netcode;

import org.jspecify.annotations.NullMarked;
