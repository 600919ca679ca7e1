package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.StompFrame;
import io.tickwire.protocol.WebSocketDecoder;
import io.tickwire.schema.WireException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A WebSocket over a transport's plain stream of bytes. Messages wait as the arrays that the room made, which its
 * viewers share, and are copied only into the buffer of a write. A large one therefore costs a viewer one such buffer.
 */
@Internal
public abstract class WebSocketStream implements Socket {
    /** The most that a transport should take for one write. */
    protected static final int WRITE_BYTES = 32 * 1024;

    private static final int MAX_HEAD_BYTES = 10;

    /** A ping that finds more than this waiting goes unanswered. */
    private static final int MAX_BACKLOG_FOR_PONG = 64;

    private static final short NORMAL_CLOSURE = 1000;

    private static final class Message {
        final int opcode;
        final byte[][] parts;
        final int length;
        boolean begun;
        int part;
        int offset;

        Message(int opcode, byte[]... parts) {
            this.opcode = opcode;
            this.parts = parts;
            length = StompFrame.length(parts);
        }
    }

    private final Queue<Message> queue = new ConcurrentLinkedQueue<>();
    private final AtomicInteger backlog = new AtomicInteger();
    private final AtomicBoolean closing = new AtomicBoolean();
    private final WebSocketDecoder decoder = new WebSocketDecoder(new Inbound());
    private volatile @Nullable StompConnection connection;
    private volatile boolean closeHeard;
    private volatile boolean closeWritten;

    // The reader's.
    private boolean garbled;

    // The writer's.
    private int taken;
    private boolean closeTaken;

    @Override
    public final void send(byte[] frame) {
        stage(frame);
        flush();
    }

    @Override
    public final void stage(byte[]... parts) {
        if (!closing.get()) {
            add(new Message(WebSocketDecoder.BINARY, parts));
        }
    }

    @Override
    public final int backlog() {
        return backlog.get();
    }

    /** The stream stays open for the client's own close: to end it with bytes unread could lose our last words. */
    @Override
    public final void close() {
        if (closing.compareAndSet(false, true)) {
            add(new Message(
                    WebSocketDecoder.CLOSE,
                    ByteBuffer.allocate(2).putShort(NORMAL_CLOSURE).array()));
            flush();
        }
    }

    /** Something waits for the next {@link #flush}. */
    protected void staged() {}

    protected final void open(StompEndpoint endpoint, InetAddress client) {
        connection = endpoint.accept(this, client);
    }

    /** Whether {@link #read} may have to wait, as {@link StompConnection#receive} does. */
    protected final boolean readMayBlock() {
        StompConnection current = connection;
        return current != null && current.isJoining();
    }

    /** Consumes and overwrites the bytes. One thread at a time. */
    protected final void read(ByteBuffer bytes) {
        if (garbled || closeHeard) {
            return;
        }
        try {
            decoder.read(bytes);
        } catch (WireException fault) {
            garbled = true;
            Objects.requireNonNull(connection)
                    .fail(new Reason(Code.PROTOCOL, String.valueOf(fault.getMessage())), Optional.empty());
        }
    }

    /** How large a buffer to give {@link #take}, or 0 if nothing waits. These three are for one writer at a time. */
    protected final int wanted() {
        Message next = queue.peek();
        if (next == null || closeTaken) {
            return 0;
        }
        return backlog.get() > 1 ? WRITE_BYTES : Math.min(WRITE_BYTES, MAX_HEAD_BYTES + next.length);
    }

    /** Moves as much of what waits as fits. */
    protected final void take(ByteBuffer out) {
        for (Message next; !closeTaken && (next = queue.peek()) != null && copy(next, out); taken++) {
            queue.poll();
            closeTaken = next.opcode == WebSocketDecoder.CLOSE;
        }
    }

    /** All that was taken has left. */
    protected final void written() {
        backlog.addAndGet(-taken);
        taken = 0;
        if (closeTaken && !closeWritten) {
            closeWritten = true;
            endIfBothClosed();
        }
    }

    /** The stream is gone, for whatever reason. */
    protected final void ended() {
        closing.set(true);
        queue.clear();
        StompConnection current = connection;
        if (current != null) {
            current.closed();
        }
    }

    private void add(Message message) {
        backlog.incrementAndGet();
        queue.add(message);
        staged();
    }

    private void endIfBothClosed() {
        if (closeHeard && closeWritten) {
            abort();
        }
    }

    private static boolean copy(Message message, ByteBuffer out) {
        if (!message.begun) {
            if (out.remaining() < MAX_HEAD_BYTES) {
                return false;
            }
            message.begun = true;
            out.put((byte) (0x80 | message.opcode));
            if (message.length < 126) {
                out.put((byte) message.length);
            } else if (message.length <= 0xffff) {
                out.put((byte) 126).putShort((short) message.length);
            } else {
                out.put((byte) 127).putLong(message.length);
            }
        }
        for (; message.part < message.parts.length; message.part++, message.offset = 0) {
            byte[] part = message.parts[message.part];
            int count = Math.min(out.remaining(), part.length - message.offset);
            out.put(part, message.offset, count);
            message.offset += count;
            if (message.offset < part.length) {
                return false;
            }
        }
        return true;
    }

    private final class Inbound implements WebSocketDecoder.Listener {
        @Override
        public void data(ByteBuffer bytes) {
            Objects.requireNonNull(connection).receive(bytes);
        }

        @Override
        public void control(int opcode, byte[] payload) {
            if (opcode == WebSocketDecoder.CLOSE) {
                closeHeard = true;
                Objects.requireNonNull(connection).finish();
                close();
                endIfBothClosed();
                return;
            }
            data(ByteBuffer.allocate(0)); // It counts against the client's rate, like a heart-beat.
            if (opcode == WebSocketDecoder.PING && !closing.get() && backlog() < MAX_BACKLOG_FOR_PONG) {
                add(new Message(WebSocketDecoder.PONG, payload));
                flush();
            }
        }
    }
}
