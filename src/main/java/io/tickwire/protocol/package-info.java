/** The wire messages, the STOMP frames that carry them, and their limits. docs/protocol.md is the specification. */
@NullMarked
package io.tickwire.protocol;

import org.jspecify.annotations.NullMarked;
