package io.tickwire.loadtest;

import io.tickwire.client.Transport;
import java.net.URI;
import java.util.concurrent.atomic.AtomicLong;

/** Stands between a bot and its transport, to count the bytes and to say when there is something to read. */
final class MeteredTransport implements Transport {
    private final Transport transport;
    private final AtomicLong received = new AtomicLong();
    private volatile boolean news;
    private long sent;

    MeteredTransport(Transport transport) {
        this.transport = transport;
    }

    boolean takeNews() {
        if (!news) {
            return false;
        }
        news = false;
        return true;
    }

    void count(Measurements tally) {
        tally.bytesIn += received.getAndSet(0);
        tally.bytesOut += sent;
        sent = 0;
    }

    @Override
    public Channel open(URI url, Listener listener) {
        Channel channel = transport.open(url, new Listener() {
            @Override
            public void received(byte[] bytes) {
                received.addAndGet(bytes.length);
                listener.received(bytes);
                news = true;
            }

            @Override
            public void closed(String cause) {
                listener.closed(cause);
                news = true;
            }
        });
        return new Channel() {
            @Override
            public void send(byte[] bytes) {
                sent += bytes.length;
                channel.send(bytes);
            }

            @Override
            public void close() {
                channel.close();
            }
        };
    }
}
