/** The connector for QUIC. Netty may be missing, so only {@code QuicLoop} and {@code QuicConnection} name its classes. */
@NullMarked
package io.tickwire.client.quic;

import org.jspecify.annotations.NullMarked;
