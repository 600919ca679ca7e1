package io.tickwire.client;

import io.netty.channel.Channel;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.quic.QuicAddress;
import java.net.URI;
import java.security.KeyStore;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens each address with the transport that it names. It mentions no class of Netty's, which may be missing. */
final class Transports implements Transport {
    /** The QUIC library and its thread, both started when first needed. Clients may share one. */
    static final class Library {
        private @Nullable QuicLoop loop;
        private @Nullable String missing;
        private boolean closed;

        synchronized boolean isThere() {
            if (loop == null && missing == null && !closed) {
                try {
                    loop = new QuicLoop();
                } catch (LinkageError e) {
                    missing = e.toString();
                }
            }
            return loop != null;
        }

        synchronized QuicLoop require() {
            if (!isThere()) {
                throw new Refusal(
                        Reason.INCOMPATIBLE,
                        "QUIC needs io.netty:netty-codec-native-quic for this platform: " + missing);
            }
            return Objects.requireNonNull(loop);
        }

        synchronized void close() {
            closed = true;
            if (loop != null) {
                loop.close();
            }
        }
    }

    private final Transport webSocket;
    private final Library library;
    private final @Nullable KeyStore trusted;
    private final boolean hasFallback;

    Transports(Transport webSocket, Library library, @Nullable KeyStore trusted, boolean hasFallback) {
        this.webSocket = webSocket;
        this.library = library;
        this.trusted = trusted;
        this.hasFallback = hasFallback;
    }

    @Override
    public Channel open(URI url, Listener listener) {
        synchronized (library) {
            if (library.closed) {
                throw new Refusal(Reason.LEFT, "The client has been closed");
            } else if (QuicAddress.TRANSPORT.equals(url.getScheme())) {
                QuicAddress address = QuicAddress.of(url);
                return library.require().open(address, CertificateTrust.of(address, trusted), hasFallback, listener);
            }
        }
        return webSocket.open(url, listener);
    }
}
