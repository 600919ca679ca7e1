package io.tickwire.server.connection;

import io.tickwire.protocol.stomp.StompFrame;
import io.tickwire.schema.Packer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Frames a room's messages without copying them, and without a map or a string: this runs for each client each tick. */
final class MessageFrames {
    private static final byte[] LENGTH = "\ncontent-length:".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] END = {0};

    private MessageFrames() {}

    /** All that the MESSAGEs of a subscription have in common: the headers that STOMP 1.2 demands, and no others. */
    static byte[] head(String destination, String subscription) {
        String lines = StompFrame.of("MESSAGE", "destination", destination, "subscription", subscription)
                .head();
        return (lines + "message-id:").getBytes(StandardCharsets.UTF_8);
    }

    static byte[][] parts(byte[] head, long id, List<byte[]> messages) {
        int count = messages.size();
        byte[] array = count < 16
                ? new byte[] {(byte) (0x90 | count)}
                : new Packer().array(count).toBytes();
        byte[][] parts = new byte[count + 3][];
        int length = array.length;
        for (int i = 0; i < count; i++) {
            parts[2 + i] = messages.get(i);
            length += parts[2 + i].length;
        }
        int idDigits = digits(id, Character.MAX_RADIX);
        int lengthDigits = digits(length, 10);
        ByteBuffer rest = ByteBuffer.allocate(idDigits + LENGTH.length + lengthDigits + 2 + array.length);
        put(rest, id, Character.MAX_RADIX, idDigits).put(LENGTH);
        put(rest, length, 10, lengthDigits).put((byte) '\n').put((byte) '\n').put(array);
        parts[0] = head;
        parts[1] = rest.array();
        parts[count + 2] = END;
        return parts;
    }

    private static int digits(long number, int radix) {
        int digits = 1;
        for (long rest = number / radix; rest > 0; rest /= radix) {
            digits++;
        }
        return digits;
    }

    private static ByteBuffer put(ByteBuffer out, long number, int radix, int digits) {
        long rest = number;
        for (int i = digits - 1; i >= 0; i--, rest /= radix) {
            out.put(out.position() + i, (byte) Character.forDigit((int) (rest % radix), radix));
        }
        return out.position(out.position() + digits);
    }
}
