package io.tickwire.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickwire.schema.Tree;
import io.tickwire.schema.WireException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DamagedBodyTest {
    private static final Tree MESSAGES = Vectors.file("messages");

    @Property(seed = "1", tries = 3000)
    void aServersBodyIsReadOrRefused(@ForAll long seed) {
        damage("server", seed, ServerMessage::decode);
    }

    @Property(seed = "2", tries = 3000)
    void aClientsBodyIsReadOrRefused(@ForAll long seed) {
        damage("client", seed, ClientMessage::decode);
    }

    private static void damage(String side, long seed, Consumer<byte[]> decoder) {
        Random random = new Random(seed);
        List<Tree> vectors = Vectors.items(MESSAGES, side);
        byte[] body = Vectors.bytes(vectors.get(random.nextInt(vectors.size())), "body");
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            body[random.nextInt(body.length)] =
                    (byte) (random.nextBoolean() ? random.nextInt() : 0xc0 + random.nextInt(32));
        }
        byte[] cut = Arrays.copyOf(body, random.nextInt(4) == 0 ? random.nextInt(body.length) : body.length);
        assertThat(catchThrowable(() -> decoder.accept(cut)))
                .matches(thrown -> thrown == null || thrown instanceof WireException);
    }
}
