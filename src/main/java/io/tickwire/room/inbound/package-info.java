/**
 * What clients send, on its way into the world. The {@code Inbox} hands it to {@code PlayerInputs}, {@code PlayerCommands} or the roster, and the {@code MessageValidator} decides what the game may see.
 */
@NullMarked
package io.tickwire.room.inbound;

import org.jspecify.annotations.NullMarked;
