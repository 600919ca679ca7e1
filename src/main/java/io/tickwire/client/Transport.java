package io.tickwire.client;

import java.net.URI;
import java.util.Optional;

/** Carries a stream of bytes to a server and back, reliably and in order. Implement it to replace the JDK's WebSocket. */
public interface Transport {
    /** What a room's connection runs on. A later release may add kinds. */
    enum Kind {
        /** The JDK's, or the transport that the builder was given in its place. */
        WEBSOCKET,
        /** Over UDP, so that a lost packet does not hold up the next tick. */
        QUIC;

        /** Reads a setting: {@code websocket}, {@code quic}, or {@code auto} for neither. */
        public static Optional<Kind> parse(String setting) {
            return switch (setting) {
                case "auto" -> Optional.empty();
                case "websocket" -> Optional.of(WEBSOCKET);
                case "quic" -> Optional.of(QUIC);
                default -> throw new IllegalArgumentException("A transport is auto, websocket or quic");
            };
        }
    }

    /** Starts connecting and returns at once. A failure goes to the listener. */
    Channel open(URI url, Listener listener);

    /** One connection. Its methods never block or throw. */
    interface Channel {
        /** Sends one binary message, after connecting if that is still under way. */
        void send(byte[] bytes);

        /** Closes the connection once what was sent has left. */
        void close();
    }

    /** May be called on any thread, but on one at a time. */
    interface Listener {
        /** The next bytes, which need not be a whole message. The array becomes the listener's. */
        void received(byte[] bytes);

        /** The connection has ended or could not be made. */
        void closed(String cause);
    }
}
