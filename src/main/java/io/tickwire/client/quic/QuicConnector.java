package io.tickwire.client.quic;

import io.netty.channel.Channel;
import io.tickwire.Internal;
import io.tickwire.client.connection.Connector;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.quic.QuicAddress;
import java.net.URI;
import java.security.KeyStore;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens a QUIC address itself, and hands any other to WebSocket. It mentions no class of Netty's, which may be missing. */
@Internal
public final class QuicConnector implements Connector {
    /** The QUIC library and its thread, both started when first needed. Clients may share one. */
    public static final class Library {
        private @Nullable QuicLoop loop;
        private @Nullable String missing;
        private boolean closed;

        public synchronized boolean isThere() {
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

        public synchronized void close() {
            closed = true;
            if (loop != null) {
                loop.close();
            }
        }
    }

    private final Connector webSocket;
    private final Library library;
    private final @Nullable KeyStore trusted;
    private final boolean hasFallback;

    public QuicConnector(Connector webSocket, Library library, @Nullable KeyStore trusted, boolean hasFallback) {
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
