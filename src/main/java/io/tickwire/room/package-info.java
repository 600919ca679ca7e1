/**
 * One match, as a state machine with no thread, socket or wall clock. Others reach a room through its inbox; whoever
 * owns it calls {@code tick()}. Read {@code Ticker} first: it has the steps of a tick in their order.
 *
 * <ul>
 *   <li>In: {@code EventDispatcher} hands mail to {@code Roster}, {@code PlayerInputs} and {@code Commands}; {@code RoomControl}
 *       takes an admin's orders.
 *   <li>The game: {@code Journal} applies operations to the world, and {@code RoomHost} queues what the world asks for
 *       as {@code Requests}.
 *   <li>Out: {@code Delivery} fills an {@code Outbox} for each connection from the room's {@code Broadcast}.
 *   <li>Beside the tick: {@code Checkpoints} saves, {@code RecordingHook} records, {@code WorldHistory} looks back, and
 *       {@code Desyncs} checks lockstep clients.
 * </ul>
 */
@NullMarked
package io.tickwire.room;

import org.jspecify.annotations.NullMarked;
