/** Tickwire, an authoritative multiplayer server. A game starts from {@code io.tickwire.game.RoomType}. */
@NullMarked
package io.tickwire;

import org.jspecify.annotations.NullMarked;
