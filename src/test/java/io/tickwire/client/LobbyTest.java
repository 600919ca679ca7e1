package io.tickwire.client;

import static io.tickwire.testkit.Purse.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.MatchRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LobbyTest {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<String> bodies = new CopyOnWriteArrayList<>();
    private final Lobby lobby;
    private volatile List<String> refusals = List.of();
    private long now;

    LobbyTest() throws IOException {
        server.createContext("/api/matches", exchange -> {
            int turn = bodies.size();
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            boolean refused = turn < refusals.size();
            String answer =
                    refused ? "{\"code\":\"" + refusals.get(turn) + "\"}" : "{\"roomId\":\"r\",\"url\":\"ws://b/ws\"}";
            exchange.sendResponseHeaders(refused ? 503 : 200, answer.length());
            exchange.getResponseBody().write(answer.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
        URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        lobby = new Lobby(http, address, "/api", () -> now, nanos -> now += nanos);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void matchmakingRidesOutARoomThatIsBetweenNodes() {
        refusals = List.of(Code.UNAVAILABLE, Code.STORAGE_UNAVAILABLE, Code.MOVED);
        assertThat(lobby.match("token", MatchRequest.type("arena")).url()).hasToString("ws://b/ws");
    }

    @Test
    void itGivesUpAfterTenSeconds() {
        refusals = Collections.nCopies(100, Code.UNAVAILABLE);
        assertThat(refusalOf(() -> lobby.match("token", MatchRequest.type("arena"))))
                .isEqualTo(Code.UNAVAILABLE);
        assertThat(Duration.ofNanos(now)).isBetween(Duration.ofSeconds(10), Duration.ofSeconds(11));
    }

    @Test
    void aFullServerIsNotAskedAgain() {
        refusals = List.of(Code.SERVER_FULL);
        assertThat(refusalOf(() -> lobby.match("token", MatchRequest.type("arena"))))
                .isEqualTo(Code.SERVER_FULL);
    }

    @Test
    void locatingNamesTheRoomAndTheRoleAndNeverThrows() {
        MatchRequest request = MatchRequest.room("r").asSpectator();
        assertThat(lobby.locate(() -> "token", request).join().url()).hasToString("ws://b/ws");
        assertThat(bodies.get(0)).contains("\"roomId\":\"r\"", "\"spectate\":true");
        assertThat(lobby.locate(() -> "", request)).isCompletedExceptionally();
    }
}
