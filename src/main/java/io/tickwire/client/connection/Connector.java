package io.tickwire.client.connection;

import io.tickwire.Internal;
import java.net.URI;

/**
 * Opens a reliable, ordered stream of bytes to a node. The contract is that of the public {@code Transport}, which this
 * package cannot name, since the public package is built on it.
 */
@Internal
public interface Connector {
    Channel open(URI url, Listener listener);

    interface Channel {
        void send(byte[] bytes);

        void close();
    }

    interface Listener {
        void received(byte[] bytes);

        void closed(String cause);
    }
}
