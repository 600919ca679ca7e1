package io.tickwire.bench.soak;

import io.tickwire.client.connection.Connector;
import java.net.URI;
import java.util.function.UnaryOperator;

/** A bot's real transport, which can be sent elsewhere and cut as a network would. */
final class CuttableTransport implements Connector {
    private final Connector real;
    private final UnaryOperator<URI> route;
    private Runnable cut = () -> {};

    CuttableTransport(Connector real, UnaryOperator<URI> route) {
        this.real = real;
        this.route = route;
    }

    @Override
    public Channel open(URI url, Listener listener) {
        Listener oneAtATime = new Listener() {
            @Override
            public synchronized void received(byte[] bytes) {
                listener.received(bytes);
            }

            @Override
            public synchronized void closed(String cause) {
                listener.closed(cause);
            }
        };
        Channel channel = real.open(route.apply(url), oneAtATime);
        cut = () -> {
            channel.close();
            oneAtATime.closed("the line was cut");
        };
        return channel;
    }

    void cut() {
        cut.run();
    }
}
