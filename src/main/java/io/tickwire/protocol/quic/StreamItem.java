package io.tickwire.protocol.quic;

import io.tickwire.schema.WireException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One item on the stream of a {@link ReliableChannel}.
 *
 * @param number 0 unless datagrams have to wait for it, or may carry it too
 * @param stomp whether the bytes are STOMP, or else the body of a SEND or MESSAGE
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StreamItem(int number, boolean stomp, byte[] bytes) {
    private static final int HEAD_BYTES = 9;

    byte[] encode() {
        return ByteBuffer.allocate(HEAD_BYTES + bytes.length)
                .putInt(number)
                .put((byte) (stomp ? 1 : 0))
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }

    /** Takes the stream in any stretches. Its memory grows with what has come, not with what a length promises. */
    static final class Reader {
        private final int maxBytes;
        private final ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES);
        private byte[] content = new byte[0];
        private int filled;

        Reader(int maxBytes) {
            this.maxBytes = maxBytes;
        }

        boolean isInsideOne() {
            return head.position() > 0;
        }

        @Nullable
        StreamItem next(ByteBuffer in) {
            while (head.hasRemaining() && in.hasRemaining()) {
                head.put(in.get());
            }
            if (head.hasRemaining()) {
                return null;
            }
            int length = head.getInt(5);
            if (head.getInt(0) < 0 || (head.get(4) & ~1) != 0) {
                throw new WireException("a stream item has a bad number or kind");
            } else if (length < 0 || length > maxBytes) {
                throw new WireException("a stream item is longer than " + maxBytes + " bytes");
            }
            int count = Math.min(length - filled, in.remaining());
            if (filled + count > content.length) {
                content = Arrays.copyOf(content, Math.min(length, Math.max(filled + count, 2 * filled)));
            }
            in.get(content, filled, count);
            filled += count;
            if (filled < length) {
                return null;
            }
            StreamItem item = new StreamItem(head.getInt(0), head.get(4) == 1, content);
            head.clear();
            content = new byte[0];
            filled = 0;
            return item;
        }
    }
}
