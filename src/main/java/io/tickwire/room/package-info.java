/**
 * One match, as a state machine with no thread, socket or wall clock. Others reach a room through its inbox; whoever
 * owns it calls {@code tick()}.
 */
@NullMarked
package io.tickwire.room;

import org.jspecify.annotations.NullMarked;
