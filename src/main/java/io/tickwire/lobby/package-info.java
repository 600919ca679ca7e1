/** The players' HTTP routes: guest login, the list of rooms, matchmaking and the queue. */
@NullMarked
package io.tickwire.lobby;

import org.jspecify.annotations.NullMarked;
