/**
 * One match, as a state machine with no thread, socket or wall clock. Others reach a {@code Room} through its inbox and
 * its {@code RoomControl}; whoever owns it calls {@code tick()}. Read {@code TickSteps} first: it has the steps of a
 * tick in their order.
 *
 * <p>{@code Room} builds the parts and gives each what it needs; none of them knows the room. Each package uses only
 * those before it: {@code context}, {@code outbound}, {@code world}, then {@code replicated} and {@code lockstep},
 * which are the two kinds of {@code SyncMode}, {@code members}, and last {@code inbound} and {@code checkpoint}.
 */
@NullMarked
package io.tickwire.room;

import org.jspecify.annotations.NullMarked;
