package io.tickwire.protocol.websocket;

import io.tickwire.Internal;
import io.tickwire.schema.WireException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a client's WebSocket frames (RFC 6455, no extensions) as one stream of bytes. STOMP does not care where a
 * message ends or whether it is text, so data is unmasked in place and passed on as it comes, and no frame is held.
 */
@Internal
public final class WebSocketDecoder {
    public static final int BINARY = 2;
    public static final int CLOSE = 8;
    public static final int PING = 9;
    public static final int PONG = 10;

    private static final int FINAL = 0x80;
    private static final int MAX_CONTROL_BYTES = 125;

    public interface Listener {
        /** The buffer is only lent. */
        void data(ByteBuffer bytes);

        void control(int opcode, byte[] payload);
    }

    private final Listener listener;
    private final byte[] head = new byte[14];
    private int headSize;
    private int headLength = 2;
    private long length;
    private long done;
    private boolean fragmented;

    /** Null in a frame of data. */
    private byte @Nullable [] control;

    public WebSocketDecoder(Listener listener) {
        this.listener = listener;
    }

    /** Consumes and overwrites all the bytes. After a {@link WireException} the stream is lost. */
    public void read(ByteBuffer bytes) {
        while (bytes.hasRemaining() && readHead(bytes)) {
            int start = bytes.position();
            int count = (int) Math.min(bytes.remaining(), length - done);
            int mask = headLength - 4;
            for (int i = 0; i < count; i++) {
                bytes.put(start + i, (byte) (bytes.get(start + i) ^ head[mask + (((int) done + i) & 3)]));
            }
            if (control != null) {
                bytes.get(control, (int) done, count);
            } else if (count > 0 || length == 0) {
                int limit = bytes.limit();
                listener.data(bytes.limit(start + count));
                bytes.limit(limit).position(start + count);
            }
            done += count;
            if (done == length) {
                headSize = 0;
                headLength = 2;
                if (control != null) {
                    listener.control(head[0] & 0xf, control);
                }
            }
        }
    }

    private boolean readHead(ByteBuffer bytes) {
        while (headSize < headLength && bytes.hasRemaining()) {
            head[headSize++] = bytes.get();
            if (headSize == 2) {
                begin();
            } else if (headSize <= headLength - 4) {
                length = (length << 8) | (head[headSize - 1] & 0xff);
                check(length >= 0, "is longer than a frame can be");
            }
        }
        return headSize == headLength;
    }

    private void begin() {
        int opcode = head[0] & 0xf;
        int size = head[1] & 0x7f;
        boolean last = (head[0] & FINAL) != 0;
        check((head[0] & 0x70) == 0, "uses an extension that was not agreed");
        check(head[1] < 0, "is not masked");
        check(opcode <= BINARY || (opcode >= CLOSE && opcode <= PONG), "has an unknown opcode");
        if (opcode >= CLOSE) {
            check(last && size <= MAX_CONTROL_BYTES, "for control is fragmented or longer than 125 bytes");
            control = new byte[size];
        } else {
            check(fragmented == (opcode == 0), "continues no message, or interrupts one");
            fragmented = !last;
            control = null;
        }
        headLength = size < 126 ? 6 : size == 126 ? 8 : 14;
        length = size < 126 ? size : 0;
        done = 0;
    }

    private static void check(boolean condition, String fault) {
        if (!condition) {
            throw new WireException("a WebSocket frame " + fault);
        }
    }
}
