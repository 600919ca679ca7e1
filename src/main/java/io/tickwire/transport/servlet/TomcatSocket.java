package io.tickwire.transport.servlet;

import io.tickwire.server.connection.StompEndpoint;
import io.tickwire.server.connection.WebSocketStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.apache.tomcat.util.net.SocketEvent;
import org.apache.tomcat.util.net.SocketWrapperBase;

/**
 * A WebSocket straight on a socket of Tomcat's. Tomcat's own WebSockets either block in a send, or wake a worker to
 * report each one as done, which costs more than the send. Here a write never waits, and needs a worker only when the
 * kernel has left some of it over.
 */
final class TomcatSocket extends WebSocketStream {
    private static final System.Logger LOG = System.getLogger(TomcatSocket.class.getName());
    private static final int READ_BYTES = 1024;

    private final SocketWrapperBase<?> socket;
    private final ClassLoader application;
    private final boolean secure;
    private final byte[] input = new byte[READ_BYTES];
    private final CompletableFuture<Void> gone = new CompletableFuture<>();

    /** Never held across anything that waits. It keeps writes off a socket that Tomcat has taken back for reuse. */
    private final Object lock = new Object();

    private boolean full;
    private boolean over;

    TomcatSocket(SocketWrapperBase<?> socket, ClassLoader application) {
        this.socket = socket;
        this.application = application;
        secure = socket.getSslSupport() != null;
        // The endpoint keeps its own deadlines.
        socket.setReadTimeout(-1);
        socket.setWriteTimeout(-1);
    }

    void start(StompEndpoint endpoint, InetAddress client) {
        open(endpoint, client);
        if (gone.isDone()) {
            ended(); // Refused and closed already, before it had a connection to tell.
        }
    }

    CompletableFuture<Void> gone() {
        return gone;
    }

    @Override
    public void flush() {
        synchronized (lock) {
            if (!full && !over && wanted() > 0) {
                write();
            }
        }
    }

    @Override
    public void abort() {
        if (end()) {
            // A worker closes it, under Tomcat's own lock, so never in the middle of a read.
            socket.processSocket(SocketEvent.DISCONNECT, true);
        }
    }

    /** Returns whether the socket is still of use. */
    boolean handle(SocketEvent event) {
        if (event == SocketEvent.OPEN_WRITE) {
            synchronized (lock) {
                full = false;
                if (!over) {
                    write();
                }
            }
        } else if (event != SocketEvent.OPEN_READ || !readAll()) {
            end();
        }
        return !gone.isDone();
    }

    /** Returns false if it had ended before. */
    boolean end() {
        synchronized (lock) {
            if (over) {
                return false;
            }
            over = true;
        }
        ended();
        gone.complete(null);
        return true;
    }

    private void write() {
        try {
            while (!over) {
                if (socket.flush(false)) {
                    full = true;
                    socket.registerWriteInterest();
                    return;
                }
                written();
                int size = wanted();
                if (size == 0) {
                    return;
                }
                ByteBuffer buffer = ByteBuffer.allocate(size);
                take(buffer);
                socket.write(false, buffer.array(), 0, buffer.position());
            }
        } catch (IOException | RuntimeException broken) {
            LOG.log(Level.DEBUG, "A send failed", broken);
            abort();
        }
    }

    /** On one of Tomcat's workers, which may block. The Authenticator runs with the application's class loader. */
    private boolean readAll() {
        Thread worker = Thread.currentThread();
        ClassLoader container = worker.getContextClassLoader();
        worker.setContextClassLoader(application);
        try {
            int count;
            do {
                count = socket.read(false, input, 0, input.length);
                if (count > 0) {
                    read(ByteBuffer.wrap(input, 0, count));
                }
                // A short read has emptied Tomcat's buffer, unless TLS holds another record.
            } while ((count == input.length || (secure && count > 0)) && !gone.isDone());
            return count >= 0;
        } catch (IOException broken) {
            LOG.log(Level.DEBUG, "A connection broke", broken);
            return false;
        } finally {
            worker.setContextClassLoader(container);
        }
    }
}
