/**
 * One package for each way to reach a node, unaware of one another. Each adapts a network library to
 * {@code io.tickwire.server.connection}, whose description says what a new one has to do, and is started from
 * {@code autoconfigure}.
 */
@NullMarked
package io.tickwire.transport;

import org.jspecify.annotations.NullMarked;
