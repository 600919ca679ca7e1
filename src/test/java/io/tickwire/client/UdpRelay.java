package io.tickwire.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A bad network on loopback. The fate of the nth packet of each client, in each direction, follows from the seed. */
final class UdpRelay implements AutoCloseable {
    private static final double LOSS = 0.2;
    private static final double DUPLICATION = 0.1;

    /** Longer than a tick, so that packets overtake each other. */
    private static final int JITTER_MILLIS = 45;

    enum Weather {
        CLEAR,
        LOSSY,
        BLOCKED
    }

    final AtomicInteger lost = new AtomicInteger();
    final AtomicInteger duplicated = new AtomicInteger();
    final AtomicInteger overtaken = new AtomicInteger();
    volatile Weather weather = Weather.CLEAR;
    volatile int serverPort;

    private final DatagramSocket front = socket();
    private final Map<SocketAddress, Direction> uplinks = new ConcurrentHashMap<>();
    private final ScheduledExecutorService delays = Executors.newSingleThreadScheduledExecutor();

    UdpRelay(long seed) {
        read(
                front,
                packet -> uplinks.computeIfAbsent(packet.getSocketAddress(), client -> {
                            DatagramSocket back = socket();
                            read(back, new Direction(front, client, seed)::pass);
                            return new Direction(
                                    back, new InetSocketAddress(front.getLocalAddress(), serverPort), ~seed);
                        })
                        .pass(packet));
    }

    int port() {
        return front.getLocalPort();
    }

    @Override
    public void close() {
        front.close();
        uplinks.values().forEach(uplink -> uplink.out.close());
        delays.shutdownNow();
    }

    private static DatagramSocket socket() {
        try {
            return new DatagramSocket(0, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void read(DatagramSocket socket, Consumer<DatagramPacket> reader) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
                    socket.receive(packet);
                    reader.accept(packet);
                }
            } catch (IOException | RejectedExecutionException closed) {
                socket.close();
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private final class Direction {
        private final DatagramSocket out;
        private final SocketAddress to;
        private final Random dice;
        private long taken;
        private long latestSent;

        Direction(DatagramSocket out, SocketAddress to, long seed) {
            this.out = out;
            this.to = to;
            dice = new Random(seed);
        }

        void pass(DatagramPacket packet) {
            packet.setSocketAddress(to);
            long number = ++taken;
            if (weather == Weather.CLEAR) {
                later(packet, number, 0);
            } else if (weather == Weather.BLOCKED || dice.nextDouble() < LOSS) {
                lost.incrementAndGet();
            } else {
                later(packet, number, dice.nextInt(JITTER_MILLIS));
                if (dice.nextDouble() < DUPLICATION) {
                    duplicated.incrementAndGet();
                    later(packet, number, dice.nextInt(JITTER_MILLIS));
                }
            }
        }

        private void later(DatagramPacket packet, long number, int millis) {
            Callable<Boolean> send = () -> {
                overtaken.addAndGet(number < latestSent ? 1 : 0);
                latestSent = Math.max(latestSent, number);
                out.send(packet);
                return true;
            };
            var unused = delays.schedule(send, millis, TimeUnit.MILLISECONDS);
        }
    }
}
