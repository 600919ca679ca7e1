package io.tickwire.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.Limits;
import io.tickwire.protocol.stomp.StompFrame;
import io.tickwire.schema.Packer;
import io.tickwire.transport.RawConnection;
import io.tickwire.transport.RawSocket;
import io.tickwire.transport.quic.RawQuic;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** What a connection that has a seat does wrong, and the answer that the protocol promises. */
enum Misbehaviour {
    STALL(Misbehaviour.CUT),
    MESSAGE_FLOOD(Code.RATE_LIMITED),
    BYTE_FLOOD(Code.RATE_LIMITED),
    OVERSIZED_BODY(Code.PROTOCOL),
    OVERSIZED_HEADER(Code.PROTOCOL),
    MALFORMED_FRAME(Code.PROTOCOL),
    MALFORMED_BODY(Code.PROTOCOL),
    MALFORMED_INPUT(Code.INVALID),
    /** Below STOMP: a WebSocket frame or an item of QUIC's stream. */
    MALFORMED_CARRIER(Code.PROTOCOL);

    /** The connection ended with no ERROR that could be read. */
    static final String CUT = "cut";

    /** A busy machine delivered the flood so slowly that there was nothing to refuse. */
    static final String WITHIN_LIMIT = "within-limit";

    /** Filling the buffers, the 30 s of {@code tickwire.timeouts.stall}, and as long again. */
    private static final int STALL_SECONDS = 80;

    private static final int FLOOD_BYTES = 6_000_000;
    private static final int PIECE_BYTES = 32 * 1024;

    final String answer;

    Misbehaviour(String answer) {
        this.answer = answer;
    }

    /** Throws if the server hangs up meanwhile. */
    void play(RawConnection connection, String roomId) throws IOException, InterruptedException {
        String head = "SEND\ndestination:/room/" + roomId + "\n";
        switch (this) {
            case STALL -> {
                for (int i = 0; i < STALL_SECONDS; i++) {
                    connection.send(StompFrame.heartBeat());
                    Thread.sleep(1000);
                }
            }
            case MESSAGE_FLOOD -> {
                byte[] ping = new ClientMessage.Ping(1).encode();
                repeat(connection, StompFrame.carrying(head, Collections.nCopies(50, ping)), 400);
            }
            case BYTE_FLOOD -> repeat(connection, input(head, "x".repeat(60_000)), FLOOD_BYTES / 60_000);
            case OVERSIZED_BODY -> repeat(connection, input(head, "x".repeat(4 * Limits.CLIENT_BODY_BYTES)), 1);
            case OVERSIZED_HEADER ->
                repeat(connection, (head + "x:" + "x".repeat(2 * Limits.HEADER_BYTES) + "\n\n\0").getBytes(UTF_8), 1);
            case MALFORMED_FRAME -> connection.send(noise('?', "\n\n\0"));
            case MALFORMED_BODY ->
                // MessagePack never uses 0xc1.
                connection.send(
                        new StompFrame("SEND", Map.of("destination", "/room/" + roomId), noise(0xc1, "")).encode());
            case MALFORMED_INPUT -> connection.send(input(head, "not a Walk"));
            case MALFORMED_CARRIER -> {
                if (connection instanceof RawSocket socket) {
                    socket.send(RawSocket.CONTINUATION, true, noise(0, ""));
                } else if (connection instanceof RawQuic quic) {
                    byte[] endlessLength = new byte[32];
                    Arrays.fill(endlessLength, (byte) 0xff);
                    quic.datagram(noise(0xff, ""));
                    quic.stream(endlessLength);
                }
            }
        }
    }

    /** Whether it broke no limit if it took this long to arrive. A burst may be two seconds' worth. */
    boolean isHarmlessOver(Duration time) {
        return this == BYTE_FLOOD && (2000 + time.toMillis()) * Limits.CLIENT_BYTES_PER_SECOND / 1000 >= FLOOD_BYTES;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static byte[] input(String head, String text) {
        return StompFrame.carrying(
                head, List.of(new ClientMessage.Input(new Packer().tree(text).toBytes()).encode()));
    }

    private static byte[] noise(int first, String end) {
        byte[] bytes = new byte[200];
        ThreadLocalRandom.current().nextBytes(bytes);
        bytes[0] = (byte) first;
        System.arraycopy(end.getBytes(UTF_8), 0, bytes, bytes.length - end.length(), end.length());
        return bytes;
    }

    private static void repeat(RawConnection connection, byte[] frame, int times) throws IOException {
        for (int i = 0; i < times; i++) {
            for (int from = 0; from < frame.length; from += PIECE_BYTES) {
                connection.send(Arrays.copyOfRange(frame, from, Math.min(frame.length, from + PIECE_BYTES)));
            }
        }
    }
}
