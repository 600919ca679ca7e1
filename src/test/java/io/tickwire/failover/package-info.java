/** Nodes as real processes, which are killed, paused and cut off while real clients play. */
@NullMarked
package io.tickwire.failover;

import org.jspecify.annotations.NullMarked;
