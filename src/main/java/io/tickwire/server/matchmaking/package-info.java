/** Finding a player a seat on any node: by type, by id or invite, or through a queue. */
@NullMarked
package io.tickwire.server.matchmaking;

import org.jspecify.annotations.NullMarked;
