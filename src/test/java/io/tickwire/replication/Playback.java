package io.tickwire.replication;

import io.tickwire.client.ClientRoom;
import io.tickwire.client.connection.ClientSettings;
import io.tickwire.client.connection.Connector;
import io.tickwire.testkit.TestPlayer;
import java.net.URI;
import java.util.List;
import java.util.Random;

/** A client with records of its own choice, which is played the bytes that a test player received. */
final class Playback implements Connector, Connector.Channel {
    final ClientRoom client;
    private final byte[] bytes;

    Playback(TestPlayer original, List<Class<? extends Record>> components) {
        bytes = original.bytesReceived();
        client = new ClientRoom(
                new ClientSettings(this, () -> "token", components, () -> 0, new Random(0)),
                original.client().match(),
                false);
    }

    @Override
    public Channel open(URI url, Listener listener) {
        listener.received(bytes);
        return this;
    }

    @Override
    public void send(byte[] ignored) {}

    @Override
    public void close() {}
}
