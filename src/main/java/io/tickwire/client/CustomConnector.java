package io.tickwire.client;

import io.tickwire.client.connection.Connector;
import java.net.URI;

/** Connects through a game's own {@link Transport}. */
record CustomConnector(Transport transport) implements Connector {
    @Override
    public Channel open(URI url, Listener listener) {
        return new Outbound(transport.open(url, new Inbound(listener)));
    }

    private record Outbound(Transport.Channel channel) implements Channel {
        @Override
        public void send(byte[] bytes) {
            channel.send(bytes);
        }

        @Override
        public void close() {
            channel.close();
        }
    }

    private record Inbound(Listener listener) implements Transport.Listener {
        @Override
        public void received(byte[] bytes) {
            listener.received(bytes);
        }

        @Override
        public void closed(String cause) {
            listener.closed(cause);
        }
    }
}
