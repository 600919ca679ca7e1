/** A top-down shooter with teams, bots, turrets and fog of war, and a model of how to write a game. Start at Arena. */
@NullMarked
package io.tickwire.demo.arena;

import org.jspecify.annotations.NullMarked;
