package io.tickwire.server.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.cluster.Node;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ErrorFramesTest {
    @Test
    void movedNamesTheOwnersQuicListenerAtTheHostOfItsGameUrlUnlessItHasItsOwn() {
        assertThat(moved("wss://b.example.com/ws", Map.of("quic", ":9000 ab12")))
                .containsEntry("quic", "b.example.com:9000 ab12");
        assertThat(moved("ws://[::1]:8080/ws", Map.of("quic", ":9000"))).containsEntry("quic", "[::1]:9000");
        assertThat(moved("ws://b:8080/ws", Map.of("quic", "[::2]:443"))).containsEntry("quic", "[::2]:443");
    }

    @Test
    void movedIgnoresATransportThatItDoesNotKnow() {
        assertThat(moved("ws://b/ws", Map.of("later", "?"))).containsOnlyKeys("message", "code", "version", "url");
    }

    private static Map<String, String> moved(String url, Map<String, String> transports) {
        return ErrorFrames.moved(new Node.Address(Optional.empty(), Optional.of(url), transports), Optional.empty())
                .headers();
    }
}
