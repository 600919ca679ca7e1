/** The players' HTTP routes: the lists of rooms and their types, matchmaking and the queue. */
@NullMarked
package io.tickwire.lobby;

import org.jspecify.annotations.NullMarked;
