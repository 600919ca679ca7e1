/** Hides latency: clocks, input buffers, prediction, interpolation and rewinding. Nothing here reads a real clock. */
@NullMarked
package io.tickwire.netcode;

import org.jspecify.annotations.NullMarked;
