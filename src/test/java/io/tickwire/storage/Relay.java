package io.tickwire.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Passes TCP on to a test's server, and fails as a network does. */
public final class Relay implements AutoCloseable {
    private enum State {
        OPEN,
        CUT,
        SILENT
    }

    private final ServerSocket door;
    private final String host;
    private final int port;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private State state = State.OPEN;
    private volatile @Nullable String lastWords;

    Relay(String host, int port) throws IOException {
        this.host = host;
        this.port = port;
        door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        PostgresSource.daemon("relay", this::accept).start();
    }

    public int port() {
        return door.getLocalPort();
    }

    /** Closes every connection, and each new one at once. */
    public synchronized void cut() {
        enter(State.CUT);
        sockets.forEach(this::drop);
    }

    /** Passes nothing on, not even that one side has closed. To the server, this is a node that is paused. */
    public void blackHole() {
        enter(State.SILENT);
    }

    /** Becomes a black hole just before it would pass on this text. */
    public void blackHoleAt(String text) {
        lastWords = text;
    }

    /** What a black hole held back arrives late. */
    public void restore() {
        lastWords = null;
        enter(State.OPEN);
    }

    @Override
    public void close() throws IOException {
        door.close();
        cut();
    }

    private synchronized void enter(State next) {
        state = next;
        notifyAll();
    }

    private synchronized boolean passes() throws InterruptedException {
        while (state == State.SILENT) {
            wait();
        }
        return state == State.OPEN;
    }

    private void accept() {
        try {
            while (true) {
                Socket client = door.accept();
                sockets.add(client);
                PostgresSource.daemon("relay-up", () -> serve(client)).start();
            }
        } catch (IOException closed) {
            cut();
        }
    }

    private void serve(Socket client) {
        try {
            if (passes()) {
                Socket server = new Socket(host, port);
                sockets.add(server);
                PostgresSource.daemon("relay-down", () -> pump(server, client)).start();
                pump(client, server);
            }
            drop(client);
        } catch (IOException | InterruptedException e) {
            drop(client);
        }
    }

    private void pump(Socket from, Socket to) {
        byte[] buffer = new byte[65536];
        try {
            to.setTcpNoDelay(true);
            while (true) {
                int count = read(from, buffer);
                String words = lastWords;
                if (words != null
                        && count > 0
                        && new String(buffer, 0, count, StandardCharsets.ISO_8859_1).contains(words)) {
                    blackHole();
                }
                if (!passes() || count < 0) {
                    break;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException | InterruptedException e) {
            // Either end has gone, so both are closed.
        }
        drop(from);
        drop(to);
    }

    private static int read(Socket from, byte[] buffer) {
        try {
            return from.getInputStream().read(buffer);
        } catch (IOException reset) {
            return -1;
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
