package io.tickwire.bench.soak;

import java.util.Locale;

/** The server's three transports. */
enum TransportKind {
    SERVLET,
    NETTY,
    QUIC;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
