package io.tickwire.testkit;

import io.tickwire.client.Transport;
import io.tickwire.protocol.Limits;
import io.tickwire.protocol.StompDecoder;
import io.tickwire.protocol.StompFrame;
import io.tickwire.server.Socket;
import io.tickwire.server.StompConnection;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One client's simulated way to the server's real STOMP endpoint. */
final class VirtualTransport implements Transport {
    private final VirtualClock clock;
    private final Function<URI, VirtualNode> nodes;
    private final Random random;
    private final Runnable poll;
    final ByteArrayOutputStream received = new ByteArrayOutputStream();
    Network network;
    Function<byte[], List<byte[]>> tamper = List::of;
    long uplinkFreeAt;
    private boolean offline;
    private boolean stalled;
    private @Nullable Pipe current;

    VirtualTransport(
            VirtualClock clock, Function<URI, VirtualNode> nodes, Network network, Random random, Runnable poll) {
        this.clock = clock;
        this.nodes = nodes;
        this.network = network;
        this.random = random;
        this.poll = poll;
    }

    @Override
    public Channel open(URI url, Listener listener) {
        current = new Pipe(listener, nodes.apply(url));
        if (offline || !current.node.isAlive()) {
            current.cut();
        }
        return current.clientEnd;
    }

    void setOffline(boolean down) {
        offline = down;
        if (down && current != null) {
            current.cut();
        }
    }

    void setStalled(boolean stall) {
        stalled = stall;
        if (!stall && current != null) {
            current.release();
        }
    }

    /** The server's end of one connection. */
    private final class Pipe implements Socket {
        private final Listener client;
        private final VirtualNode node;
        private final Runnable cutter = this::cut;
        private final StompConnection server;
        private final List<byte[]> unsent = new ArrayList<>();
        private long lastUp;
        private long lastDown;
        private boolean cut;
        private boolean closeWhenSent;

        final Channel clientEnd = new Channel() {
            @Override
            public void send(byte[] bytes) {
                lastUp = after(
                        Math.max(lastUp, uplinkFreeAt),
                        () -> node.handle(() -> server.receive(ByteBuffer.wrap(bytes))));
            }

            @Override
            public void close() {
                lastUp = after(lastUp, Pipe.this::cut);
            }
        };

        Pipe(Listener client, VirtualNode node) {
            this.client = client;
            this.node = node;
            server = node.parts().endpoint().accept(this);
            node.connections().add(cutter);
        }

        @Override
        public void send(byte[] frame) {
            unsent.add(frame);
            release();
        }

        @Override
        public int backlog() {
            return unsent.size();
        }

        @Override
        public void close() {
            closeWhenSent = true;
            release();
        }

        @Override
        public void abort() {
            cut();
        }

        void release() {
            if (stalled) {
                return;
            }
            for (byte[] frame : unsent) {
                lastDown = after(lastDown, () -> arrive(frame));
            }
            unsent.clear();
            if (closeWhenSent) {
                lastDown = after(lastDown, this::cut);
            }
        }

        void cut() {
            if (!cut) {
                cut = true;
                unsent.clear();
                node.connections().remove(cutter);
                node.handle(server::closed);
                client.closed("the connection was cut");
            }
        }

        private void arrive(byte[] bytes) {
            received.writeBytes(bytes);
            StompFrame frame = new StompDecoder(Limits.SERVER_BODY_BYTES).next(ByteBuffer.wrap(bytes));
            if (frame == null || !frame.command().equals("MESSAGE")) {
                client.received(bytes);
            } else {
                for (byte[] body : tamper.apply(frame.body())) {
                    client.received(
                            Arrays.equals(body, frame.body())
                                    ? bytes
                                    : new StompFrame("MESSAGE", Map.of(), body).encode());
                }
            }
            poll.run();
        }

        /** Never before the packet ahead of it. */
        private long after(long previous, Runnable arrival) {
            long time = Math.max(previous, clock.getAsLong() + network.drawDelay(random));
            clock.at(time, () -> {
                if (!cut) {
                    arrival.run();
                }
            });
            return time;
        }
    }
}
