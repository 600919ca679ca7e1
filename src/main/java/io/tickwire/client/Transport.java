package io.tickwire.client;

import java.net.URI;

/** Carries a stream of bytes to a server and back, reliably and in order. The JDK's WebSocket is the default. */
public interface Transport {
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
