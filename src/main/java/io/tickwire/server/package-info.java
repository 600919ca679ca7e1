/** A node's rooms and connections: the schedule that ticks them, matchmaking, and the STOMP state machine. */
@NullMarked
package io.tickwire.server;

import org.jspecify.annotations.NullMarked;
