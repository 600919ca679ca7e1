/** How often a player or an address may do something. The limits of one connection are in {@code connection}. */
@NullMarked
package io.tickwire.server.limits;

import org.jspecify.annotations.NullMarked;
