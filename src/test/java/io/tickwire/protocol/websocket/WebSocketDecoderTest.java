package io.tickwire.protocol.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tickwire.schema.WireException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebSocketDecoderTest {
    private static final byte[] MASK = {0x11, (byte) 0x92, 0x33, (byte) 0xf4};

    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private final List<String> controls = new ArrayList<>();
    private final WebSocketDecoder decoder = new WebSocketDecoder(new WebSocketDecoder.Listener() {
        @Override
        public void data(ByteBuffer bytes) {
            while (bytes.hasRemaining()) {
                data.write(bytes.get());
            }
        }

        @Override
        public void control(int opcode, byte[] payload) {
            controls.add(opcode + ":" + HexFormat.of().formatHex(payload));
        }
    });

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 1000, 1_000_000})
    void framesOfEverySizeAreUnmaskedHoweverTheyAreSplit(int step) {
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        ByteBuffer wire = ByteBuffer.allocate(200_000);
        int first = 0x02;
        for (int size : new int[] {0, 1, 125, 126, 65_535, 65_536}) {
            byte[] payload = new byte[size];
            new Random(size).nextBytes(payload);
            sent.writeBytes(payload);
            frame(wire, first, payload);
            first = 0;
        }
        frame(wire, 0x89, new byte[] {1, 2, 3, 4, 5});
        frame(wire, 0x80, new byte[0]);
        frame(wire, 0x88, new byte[0]);

        for (int at = 0; at < wire.position(); at += step) {
            decoder.read(ByteBuffer.wrap(wire.array(), at, Math.min(step, wire.position() - at)));
        }

        assertThat(data.toByteArray()).isEqualTo(sent.toByteArray());
        assertThat(controls).containsExactly("9:0102030405", "8:");
    }

    @ParameterizedTest
    @CsvSource({
        "8200, not masked",
        "c280, extension",
        "8380, unknown opcode",
        "8b80, unknown opcode",
        "0980, fragmented",
        "89fe, longer than 125",
        "8080, continues no message",
        "0280000000008280, interrupts",
        "82ff8000000000000000, longer than a frame"
    })
    void aMalformedFrameIsRefusedWithItsCause(String hex, String cause) {
        assertThatExceptionOfType(WireException.class)
                .isThrownBy(() -> decoder.read(ByteBuffer.wrap(HexFormat.of().parseHex(hex))))
                .withMessageContaining(cause);
    }

    private static void frame(ByteBuffer wire, int first, byte[] payload) {
        wire.put((byte) first);
        if (payload.length < 126) {
            wire.put((byte) (0x80 | payload.length));
        } else if (payload.length < 65_536) {
            wire.put((byte) 0xfe).putShort((short) payload.length);
        } else {
            wire.put((byte) 0xff).putLong(payload.length);
        }
        wire.put(MASK);
        for (int i = 0; i < payload.length; i++) {
            wire.put((byte) (payload[i] ^ MASK[i % 4]));
        }
    }
}
