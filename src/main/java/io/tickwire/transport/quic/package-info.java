/** The game endpoint over QUIC, for native clients: a lost packet does not hold back those behind it. */
@NullMarked
package io.tickwire.transport.quic;

import org.jspecify.annotations.NullMarked;
