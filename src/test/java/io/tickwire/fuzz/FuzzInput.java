package io.tickwire.fuzz;

import io.tickwire.protocol.stomp.StompFrame;
import io.tickwire.schema.Packer;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A fuzzer's input: a byte that picks a mode, then pieces that each end in a mark. With lengths in place of marks, almost
 * every insertion would spoil all that follows.
 */
record FuzzInput(int mode, List<byte[]> all) {
    /** MessagePack never uses its first byte as a code. */
    private static final byte[] MARK = {(byte) 0xc1, 'C', 'U', 'T'};

    static FuzzInput of(byte[] input) {
        List<byte[]> all = new ArrayList<>();
        int from = 1;
        for (int at = from; at + MARK.length <= input.length; at++) {
            if (at >= from
                    && input[at] == MARK[0]
                    && Arrays.equals(input, at, at + MARK.length, MARK, 0, MARK.length)) {
                all.add(Arrays.copyOfRange(input, from, at));
                from = at + MARK.length;
            }
        }
        if (from < input.length) {
            all.add(Arrays.copyOfRange(input, from, input.length));
        }
        return new FuzzInput(input.length == 0 ? 0 : input[0] & 0xff, all);
    }

    byte[] encode() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(mode);
        for (byte[] piece : all) {
            out.writeBytes(piece);
            out.writeBytes(MARK);
        }
        return out.toByteArray();
    }

    byte[] joined() {
        return StompFrame.join(all.toArray(byte[][]::new));
    }

    static byte[] body(List<byte[]> messages) {
        Packer body = new Packer().array(messages.size());
        messages.forEach(body::raw);
        return body.toBytes();
    }
}
