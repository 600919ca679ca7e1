package io.tickwire.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.protocol.Code;
import io.tickwire.protocol.stomp.StompFrame;
import io.tickwire.server.directory.RoomDirectory;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Tomcat's own handling of X-Forwarded-For is on, and rewrites each request before Tickwire sees it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AddressLimitsTest {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private RunningNode node;

    @BeforeAll
    void start() {
        node = RunningNode.start(
                List.of(),
                "server.forward-headers-strategy=native",
                "tickwire.netty.port=0",
                "tickwire.trusted-proxies=127.0.0.1",
                "tickwire.limits.per-address.connections=1",
                "tickwire.limits.per-address.logins=1",
                "tickwire.limits.per-address.new-rooms=1",
                "tickwire.limits.per-address.wrong-invites=1",
                "tickwire.limits.per-address.wrong-tokens=1");
    }

    @AfterAll
    void stop() {
        node.close();
    }

    @Test
    void loginsCountByTheRightmostAddressThatTickwireDoesNotTrust() throws Exception {
        assertThat(post("/guests", "192.0.2.1, 198.51.100.1", "", "{}").statusCode())
                .isEqualTo(201);
        assertOver(post("/guests", "192.0.2.2, 198.51.100.1", "", "{}"), "logins");
        assertThat(post("/guests", "192.0.2.1, 198.51.100.2", "", "{}").statusCode())
                .isEqualTo(201);
    }

    @Test
    void aRoomOpenedByTypeCountsAndASeatInAnOpenOneDoesNot() throws Exception {
        String from = "192.0.2.10";
        assertThat(post("/matches", from, node.guest(), "{'type':'counter'}").statusCode())
                .isEqualTo(200);
        assertThat(post("/matches", from, node.guest(), "{'type':'counter'}").statusCode())
                .isEqualTo(200);
        int rooms = node.bean(RoomDirectory.class).all().size();

        assertOver(post("/matches", from, node.guest(), "{'type':'flood'}"), "new-rooms");
        assertOver(post("/matches", from, node.guest(), "{'type':'counter','private':true}"), "new-rooms");
        assertThat(node.bean(RoomDirectory.class).all()).hasSize(rooms);
    }

    @Test
    void aNewGuestBuysNoMoreInviteGuesses() throws Exception {
        assertThat(post("/matches", "192.0.2.20", node.guest(), "{'invite':'AAAAAAAA'}")
                        .statusCode())
                .isEqualTo(404);
        assertOver(post("/matches", "192.0.2.20", node.guest(), "{'invite':'BBBBBBBB'}"), "wrong-invites");
    }

    @Test
    void wrongTokensStopShortOnesEverywhereAndLeaveGuestsAlone() throws Exception {
        String from = "192.0.2.30";
        String room = "{'type':'still'}";
        assertThat(post("/admin/rooms", from, "wrong", room).statusCode()).isEqualTo(401);

        assertOver(post("/admin/rooms", from, "admin-secret", room), "wrong-tokens");
        assertOver(post("/matches", from, "wrong", room), "wrong-tokens");
        try (RawSocket socket = new RawSocket(node.endpoint(), "X-Forwarded-For: " + from)) {
            socket.send(RawSocket.connect("wrong"));
            TransportContract.assertEndsWith(socket, Code.RATE_LIMITED, "per-address.wrong-tokens");
        }
        assertThat(post("/admin/rooms", "192.0.2.31", "admin-secret", room).statusCode())
                .isEqualTo(201);
        assertThat(post("/matches", from, node.guest(), room).statusCode()).isEqualTo(200);
    }

    @Test
    void bothListenersCountConnectionsByTheSameAddress() throws Exception {
        try (RawSocket first = join(node.endpoint(), "192.0.2.40, 198.51.100.4");
                RawSocket second = join(node.listener("ws"), "192.0.2.41, 198.51.100.5")) {
            assertThat(List.of(first.frame(), second.frame()))
                    .map(StompFrame::command)
                    .containsOnly("RECEIPT");
            try (RawSocket third = join(node.listener("ws"), "198.51.100.4");
                    RawSocket fourth = join(node.endpoint(), "198.51.100.5")) {
                TransportContract.assertEndsWith(third, Code.RATE_LIMITED, "per-address.connections");
                TransportContract.assertEndsWith(fourth, Code.RATE_LIMITED, "per-address.connections");
            }
        }
    }

    private RawSocket join(URI url, String forwardedFor) throws IOException {
        RawSocket socket = new RawSocket(url, "X-Forwarded-For: " + forwardedFor);
        socket.send(RawSocket.connect(node.guest()) + RawSocket.subscribe(node.open("still")));
        socket.skipTo("CONNECTED");
        return socket;
    }

    private HttpResponse<String> post(String path, String forwardedFor, String token, String body) throws Exception {
        return http.send(
                HttpRequest.newBuilder(node.url("http", "/api" + path))
                        .headers("X-Forwarded-For", forwardedFor, "Authorization", "Bearer " + token)
                        .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static void assertOver(HttpResponse<String> response, String limit) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(429);
        assertThat(response.headers().firstValue("Retry-After")).contains("60");
        assertThat(response.body()).contains(Code.RATE_LIMITED, "tickwire.limits.per-address." + limit);
    }
}
