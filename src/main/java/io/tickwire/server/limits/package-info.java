/** How often a player, an address or a connection may do something. */
@NullMarked
package io.tickwire.server.limits;

import org.jspecify.annotations.NullMarked;
