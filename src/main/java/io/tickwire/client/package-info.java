/**
 * The Java client, which needs no Spring. A {@link io.tickwire.client.TickwireClient} logs in and finds a room; a
 * {@link io.tickwire.client.ClientRoom} keeps a replica of it, and calls the game back from {@code poll()}.
 */
@NullMarked
package io.tickwire.client;

import org.jspecify.annotations.NullMarked;
