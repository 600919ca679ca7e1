/**
 * What a game's author writes against. A {@link io.tickwire.game.RoomType} declares the game; its systems, commands
 * and hooks change a {@link io.tickwire.game.World}, always on that room's one thread.
 */
@NullMarked
package io.tickwire.game;

import org.jspecify.annotations.NullMarked;
