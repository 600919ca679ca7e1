/**
 * What a room sends. Each connection has an {@code Outbox}, which takes state from its {@code StateFeed}, and the {@code OutputGate} holds back what must first be saved.
 */
@NullMarked
package io.tickwire.room.outbound;

import org.jspecify.annotations.NullMarked;
