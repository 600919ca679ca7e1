/**
 * Tests a game with real rooms and real clients on a virtual clock: no thread, no socket and no waiting. Start from
 * {@link io.tickwire.testkit.TestServer}.
 */
@NullMarked
package io.tickwire.testkit;

import org.jspecify.annotations.NullMarked;
