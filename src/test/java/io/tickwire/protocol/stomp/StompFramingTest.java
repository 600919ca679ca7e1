package io.tickwire.protocol.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickwire.protocol.Limits;
import io.tickwire.schema.WireException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.springframework.messaging.Message;
import org.springframework.messaging.simp.stomp.StompCommand;
import org.springframework.messaging.simp.stomp.StompEncoder;
import org.springframework.messaging.simp.stomp.StompHeaderAccessor;

class StompFramingTest {
    private static final int MAX_BODY = 1000;
    private static final String AWKWARD = "a:b\\c\nd\re é😀 ";

    @Property(seed = "1", tries = 300)
    void framesSurviveAnySplit(@ForAll long seed) {
        Random random = new Random(seed);
        List<StompFrame> frames = new ArrayList<>();
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        for (int i = 0; i < 4; i++) {
            byte[] body = new byte[random.nextBoolean() ? 0 : random.nextInt(MAX_BODY + 1)];
            random.nextBytes(body);
            frames.add(new StompFrame("SEND", Map.of(AWKWARD, AWKWARD + i), body));
            stream.writeBytes(frames.get(i).encode());
            stream.writeBytes(List.of("", "\n", "\r\n\n").get(random.nextInt(3)).getBytes(UTF_8));
        }
        assertThat(decode(stream.toByteArray(), 1 + random.nextInt(random.nextBoolean() ? 5 : 3000)))
                .zipSatisfy(frames, (read, sent) -> {
                    assertThat(read.command()).isEqualTo("SEND");
                    assertThat(read.headers()).containsAllEntriesOf(sent.headers());
                    assertThat(read.body()).isEqualTo(sent.body());
                });
    }

    @Property(seed = "2", tries = 2000)
    void damageGivesFramesOrAWireException(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = "SEND\r\na:b\\n\ncontent-length:3\n\nx\0y\0\nSEND\n\nz\0".getBytes(UTF_8);
        for (int i = 0; i < 3; i++) {
            bytes[random.nextInt(bytes.length)] = (byte) "\0\n\r:\\-9ÿ".charAt(random.nextInt(8));
        }
        assertThat(catchThrowable(() -> decode(bytes, 7)))
                .matches(thrown -> thrown == null || thrown instanceof WireException);
    }

    @Test
    void springReadsOurFrames() {
        byte[] frame = StompFrame.carrying(
                StompFrame.of("MESSAGE", "note", AWKWARD).head(), List.of(new byte[] {0}, new byte[] {7}));
        List<Message<byte[]>> read =
                new org.springframework.messaging.simp.stomp.StompDecoder().decode(ByteBuffer.wrap(frame));
        assertThat(read).singleElement().satisfies(message -> {
            assertThat(StompHeaderAccessor.wrap(message).getCommand()).isEqualTo(StompCommand.MESSAGE);
            assertThat(StompHeaderAccessor.wrap(message).getFirstNativeHeader("note"))
                    .isEqualTo(AWKWARD);
            assertThat(message.getPayload()).containsExactly(0x92, 0, 7);
        });
    }

    @Test
    void springsFramesAreRead() {
        assertThat(fromSpring(StompCommand.SEND, AWKWARD, new byte[] {1, 0, 2})).satisfies(frame -> {
            assertThat(frame.require("note")).isEqualTo(AWKWARD);
            assertThat(frame.body()).containsExactly(1, 0, 2);
        });
        assertThat(fromSpring(StompCommand.CONNECT, "a:b\\c", new byte[0]).require("note"))
                .isEqualTo("a:b\\c");
    }

    @Test
    void linesMayEndInCrLfAndABodyAtItsNul() {
        StompFrame frame = one("\r\nSEND\r\na:b\r\n\r\nbody\r\n\0");
        assertThat(frame.headers()).isEqualTo(Map.of("a", "b"));
        assertThat(frame.body()).asString(UTF_8).isEqualTo("body\r\n");
    }

    @Test
    void theFirstOfARepeatedHeaderCounts() {
        assertThat(one("SEND\na:1\na:2\n\n\0").require("a")).isEqualTo("1");
    }

    @Test
    void aHeaderCannotEndItsLineOrItsFrame() {
        assertThat(StompFrame.of("ERROR", "message", "a\nb:c\0d").encode())
                .asString(UTF_8)
                .isEqualTo("ERROR\nmessage:a\\nb\\cc d\n\n\0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StompFrame.of("CONNECT", "passcode", "a\nb:c").encode());
    }

    @Test
    void malformedFramesAreRefusedWithTheCause() {
        refused("SEND\na:\\t\n\n\0", "escape");
        refused("SEND\na:b\\\n\n\0", "escape");
        refused("SEND\nnothing\n\n\0", "name:value");
        refused("SEND\n:b\n\n\0", "name:value");
        refused("SEND\na:b\0", "blank line");
        refused("SEND\ncontent-length:-1\n\n", "content-length is not");
        refused("SEND\ncontent-length:99999999999999999999\n\n", "content-length is not");
        refused("SEND\ncontent-length:1\n\nab\0", "does not end");
        assertThatThrownBy(() -> one("SEND\n\n\0").require("id")).hasMessageContaining("id header");
    }

    @Test
    void eachLimitIsReachedAndThenRefusedBeforeTheFrameEnds() {
        assertThat(one("SEND\n\n" + "x".repeat(MAX_BODY) + "\0").body()).hasSize(MAX_BODY);
        refused("SEND\n\n" + "x".repeat(MAX_BODY + 1), "body is longer");
        refused("SEND\ncontent-length:" + (MAX_BODY + 1) + "\n\n", "body is longer");
        assertThat(one("SEND\n" + "a:b\n".repeat(Limits.HEADERS) + "\n\0").headers())
                .containsKey("a");
        refused("SEND\n" + "a:b\n".repeat(Limits.HEADERS + 1) + "\n", "more than 32 headers");
        assertThat(one("SEND\na:" + "x".repeat(Limits.HEADER_BYTES - 9) + "\n\n\0")
                        .headers())
                .containsKey("a");
        refused("SEND\na:" + "x".repeat(Limits.HEADER_BYTES - 8) + "\n\n", "headers are longer");
    }

    private static StompFrame fromSpring(StompCommand command, String note, byte[] body) {
        StompHeaderAccessor headers = StompHeaderAccessor.create(command);
        headers.setNativeHeader("note", note);
        return decode(new StompEncoder().encode(headers.getMessageHeaders(), body), 3)
                .get(0);
    }

    private static void refused(String text, String cause) {
        assertThatExceptionOfType(WireException.class)
                .isThrownBy(() -> one(text))
                .withMessageContaining(cause);
    }

    private static StompFrame one(String text) {
        return decode(text.getBytes(UTF_8), 1).get(0);
    }

    private static List<StompFrame> decode(byte[] bytes, int chunk) {
        StompDecoder decoder = new StompDecoder(MAX_BODY);
        List<StompFrame> frames = new ArrayList<>();
        for (int at = 0; at < bytes.length; at += chunk) {
            ByteBuffer piece = ByteBuffer.wrap(bytes, at, Math.min(chunk, bytes.length - at));
            for (StompFrame frame; (frame = decoder.next(piece)) != null; ) {
                frames.add(frame);
            }
        }
        return frames;
    }
}
