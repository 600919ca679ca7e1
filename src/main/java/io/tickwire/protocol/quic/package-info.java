/** How messages travel over QUIC's stream and datagrams, in order and without loss, for both ends of a connection. */
@NullMarked
package io.tickwire.protocol.quic;

import org.jspecify.annotations.NullMarked;
