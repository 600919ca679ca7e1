/** A lockstep room's messages, from frames to the simulation and from its checksums back. */
@NullMarked
package io.tickwire.client.lockstep;

import org.jspecify.annotations.NullMarked;
