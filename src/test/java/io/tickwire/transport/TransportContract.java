package io.tickwire.transport;

import static io.tickwire.transport.RawSocket.connect;
import static io.tickwire.transport.RawSocket.subscribe;
import static io.tickwire.transport.RunningNode.play;
import static io.tickwire.transport.RunningNode.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tickwire.client.ClientRoom;
import io.tickwire.game.Reason;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.StompFrame;
import io.tickwire.room.Room;
import io.tickwire.schema.Packer;
import io.tickwire.server.RoomRegistry;
import io.tickwire.server.StompEndpoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.springframework.messaging.simp.stomp.StompHeaders;
import org.springframework.messaging.simp.stomp.StompSession;
import org.springframework.messaging.simp.stomp.StompSessionHandlerAdapter;
import org.springframework.web.socket.WebSocketHttpHeaders;
import org.springframework.web.socket.client.standard.StandardWebSocketClient;
import org.springframework.web.socket.messaging.WebSocketStompClient;

/** What every WebSocket transport owes its clients, checked over real sockets. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
public abstract class TransportContract {
    protected RunningNode node;
    private URI url;

    /** Starts a server that has the transport, with these properties. */
    protected abstract RunningNode start(String... properties) throws Exception;

    protected abstract URI endpointOf(RunningNode server);

    protected boolean compresses() {
        return false;
    }

    @BeforeAll
    void startServer() throws Exception {
        node = start(
                "tickwire.allowed-origins=https://*.example.com",
                "tickwire.timeouts.connect=3s",
                "tickwire.timeouts.heart-beat=500ms",
                "tickwire.timeouts.stall=10m");
        url = endpointOf(node);
    }

    @AfterEach
    void everyConnectionIsForgotten() {
        node.bean(RoomRegistry.class)
                .all()
                .forEach(room ->
                        room.control().close(new Reason(Reason.CLOSED, "")).join());
        until(() -> node.bean(StompEndpoint.class).connectionCount() == 0);
    }

    @AfterAll
    void stopServer() {
        node.close();
    }

    @Test
    void springsOwnStompClientJoins() throws Exception {
        List<ServerMessage> heard = new CopyOnWriteArrayList<>();
        StompSessionHandlerAdapter handler = new StompSessionHandlerAdapter() {
            @Override
            public Class<?> getPayloadType(StompHeaders headers) {
                return byte[].class;
            }

            @Override
            public void handleFrame(StompHeaders headers, Object body) {
                heard.addAll(ServerMessage.decode((byte[]) body));
            }
        };
        StandardWebSocketClient sockets = new StandardWebSocketClient();
        sockets.setSslContext(SSLContext.getDefault());
        StompHeaders login = new StompHeaders();
        login.add("Authorization", "Bearer " + node.guest());
        StompSession session = new WebSocketStompClient(sockets)
                .connectAsync(url, new WebSocketHttpHeaders(), login, handler)
                .get();
        session.subscribe("/room/" + node.open("counter").setup().id(), handler);

        until(() -> heard.stream().anyMatch(ServerMessage.Diff.class::isInstance));
        session.disconnect();
        assertThat(heard).hasAtLeastOneElementOfType(ServerMessage.FullState.class);
    }

    @Test
    void theJavaClientFollowsARoomAndSendsA60KibCommand() {
        try (ClientRoom client = node.join(url, node.open("counter"), node.guest())) {
            long first = client.world().singleton(Games.Count.class).ticks();
            var answer = client.command(new Games.Measure("é".repeat(30 * 1024)), Games.Length.class);

            play(
                    List.of(client),
                    () -> answer.isDone()
                            && client.world().singleton(Games.Count.class).ticks() > first + 10);
            assertThat(answer).isCompletedWithValue(new Games.Length(30 * 1024));
            assertThat(client.stats().resyncs() + client.stats().reconnects()).isZero();
        }
    }

    @Test
    void framesMayBeJoinedInOneTextMessage() throws Exception {
        try (RawSocket client = new RawSocket(url)) {
            client.send("\n" + connect(node.guest()) + "\n" + subscribe(node.open("counter")));

            assertThat(client.frame().command()).isEqualTo("CONNECTED");
            assertThat(client.frame().headers()).containsEntry("receipt-id", "in");
            assertThat(client.frame().command()).isEqualTo("MESSAGE");
        }
    }

    @Test
    void aFrameMayBeSplitOverMessagesOfEitherKind() throws Exception {
        try (RawSocket client = new RawSocket(url)) {
            byte[] frame = connect(node.guest()).getBytes(UTF_8);
            for (int i = 0; i < frame.length; i++) {
                client.send(i % 2 == 0 ? RawSocket.TEXT : RawSocket.BINARY, true, new byte[] {frame[i]});
            }

            assertThat(client.frame().command()).isEqualTo("CONNECTED");
        }
    }

    @Test
    void aLongTextMessageMayBeFragmentedInsideACharacter() throws Exception {
        try (RawSocket client = new RawSocket(url)) {
            client.send(connect(node.guest()));
            byte[] frame = ("DISCONNECT\npad:x" + "🎲".repeat(3000) + "\nreceipt:🎲\n\n\0").getBytes(UTF_8);
            client.send(RawSocket.TEXT, false, Arrays.copyOf(frame, frame.length - 5));
            client.send(RawSocket.CONTINUATION, true, Arrays.copyOfRange(frame, frame.length - 5, frame.length));

            assertThat(client.skipTo("RECEIPT").headers()).containsEntry("receipt-id", "🎲");
            assertThat(client.read().opcode()).isEqualTo(RawSocket.CLOSE);
        }
    }

    @Test
    void aBurstOfReceiptsComesBackInOrder() throws Exception {
        Room room = node.open("still");
        try (RawSocket client = RawSocket.joined(url, room, node.guest())) {
            ByteArrayOutputStream burst = new ByteArrayOutputStream();
            for (int i = 0; i < 200; i++) {
                var headers = Map.of("destination", "/room/" + room.setup().id(), "receipt", "r" + i);
                burst.write(
                        new StompFrame("SEND", headers, new Packer().array(0).toBytes()).encode());
            }
            client.send(RawSocket.BINARY, true, burst.toByteArray());

            for (int i = 0; i < 200; i++) {
                assertThat(client.skipTo("RECEIPT").require("receipt-id")).isEqualTo("r" + i);
            }
        }
    }

    @Test
    void aQuietRoomSendsHeartBeats() throws Exception {
        try (RawSocket client = new RawSocket(url)) {
            client.send(connect(node.guest(), "heart-beat:0,500") + subscribe(node.open("still")));
            assertThat(client.frame().headers()).containsEntry("heart-beat", "500,500");

            until(() -> client.read().payload().equals(ByteBuffer.wrap(StompFrame.heartBeat())));
        }
    }

    @Test
    void aClientWhoseHeartBeatsStopIsDropped() throws Exception {
        try (RawSocket client = new RawSocket(url)) {
            client.send(connect(node.guest(), "heart-beat:500,0") + subscribe(node.open("still")));

            assertEndsWith(client, Code.TIMEOUT, "heart-beats");
        }
    }

    @Test
    void connectHasADeadline() throws Exception {
        try (RawSocket client = new RawSocket(url)) {
            assertEndsWith(client, Code.TIMEOUT, "CONNECT");
        }
    }

    @Test
    void aBadTokenGetsAnErrorAndACloseAndWhatFollowsItHasNoEffect() throws Exception {
        Room room = node.open("counter");
        try (RawSocket client = new RawSocket(url)) {
            client.send(connect("forged") + subscribe(room));

            assertEndsWith(client, Code.UNAUTHORIZED, "token");
            assertThat(room.control().details().get().seats()).isEmpty();
        }
    }

    @Test
    void aBodyOverTheLimitIsRefusedByItsHeader() throws Exception {
        try (RawSocket client = RawSocket.joined(url, node.open("still"), node.guest())) {
            client.send("SEND\ncontent-length:65537\n\n");

            assertEndsWith(client, Code.PROTOCOL, "65536");
        }
    }

    @Test
    void onlyTheOwnAndTheAllowedOriginsGetIn() throws Exception {
        assertThat(handshake("Origin: " + url.getScheme().replace("ws", "http") + "://" + url.getAuthority()))
                .startsWith("http/1.1 101");
        assertThat(handshake("Origin: https://play.example.com")).startsWith("http/1.1 101");
        assertThat(handshake("Origin: https://example.com.example.org")).startsWith("http/1.1 403");
    }

    @Test
    void theSubprotocolIsStomp12OrNone() throws Exception {
        assertThat(handshake("Sec-WebSocket-Protocol: v10.stomp, v12.stomp")).contains("protocol: v12.stomp\r\n");
        assertThat(handshake()).startsWith("http/1.1 101").doesNotContain("sec-websocket-protocol");
    }

    @Test
    void deflateIsDeclinedUnlessItIsSwitchedOn() throws Exception {
        String answer = handshake("Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits");

        assertThat(answer).startsWith("http/1.1 101");
        assertThat(answer.contains("deflate")).isEqualTo(compresses());
    }

    @Test
    void aPingGetsAPongAndACloseAClose() throws Exception {
        try (RawSocket client = new RawSocket(url)) {
            client.send(RawSocket.PING, true, new byte[] {4, 2});
            assertThat(client.read())
                    .isEqualTo(new RawSocket.Message(RawSocket.PONG, ByteBuffer.wrap(new byte[] {4, 2})));

            client.send(RawSocket.CLOSE, true, new byte[] {3, (byte) 232});
            assertThat(client.read().opcode()).isEqualTo(RawSocket.CLOSE);
            assertThatIOException().isThrownBy(client::read).isNotInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void theEndpointFollowsItsSettingsAndSaysGoodbyeAtShutdown() throws Exception {
        try (RunningNode server = start(
                "tickwire.websocket.path=/play/live",
                "tickwire.limits.connections=1",
                "tickwire.timeouts.shutdown=1s",
                "tickwire.timeouts.stall=1s")) {
            URI moved = endpointOf(server).resolve("/play/live");
            StompEndpoint endpoint = server.bean(StompEndpoint.class);
            try (RawSocket only = new RawSocket(moved)) {
                until(() -> endpoint.connectionCount() == 1);
                try (RawSocket tooMany = new RawSocket(moved)) {
                    assertEndsWith(tooMany, Code.SERVER_FULL, "limit of 1");
                }
            }
            until(() -> endpoint.connectionCount() == 0);

            try (RawSocket stalled = RawSocket.joined(moved, server.open("flood"), server.guest())) {
                until(() -> endpoint.connectionCount() == 0);
                // Still without a byte read: the socket itself must go, and its buffers with it.
                assertThatIOException().isThrownBy(() -> {
                    for (int i = 0; i < 3000; i++) {
                        stalled.send("\n");
                        LockSupport.parkNanos(5_000_000);
                    }
                });
            }

            try (RawSocket last = RawSocket.joined(moved, server.open("still"), server.guest())) {
                CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);
                last.skipTo(ServerMessage.Closed.class);
                assertThat(last.read().opcode()).isEqualTo(RawSocket.CLOSE);
                stopped.join();
            }
        }
    }

    @Test
    void framingAddsAtMost100Bytes() throws Exception {
        try (RawSocket client = RawSocket.joined(url, node.open("counter"), node.guest())) {
            for (int i = 0; i < 10; i++) {
                long before = client.bytesRead();
                int body = client.frame().body().length;
                assertThat(client.bytesRead() - before - body).isBetween(1L, 100L);
            }
        }
    }

    @Test
    void fiveClientsGoOnWhileTwentyStopReading() throws Exception {
        Room room = node.open("flood");
        List<RawSocket> stalled = new ArrayList<>();
        while (stalled.size() < 20) {
            stalled.add(RawSocket.joined(url, room, node.guest()));
        }
        List<ClientRoom> readers = Stream.generate(() -> node.join(url, room, node.guest()))
                .limit(5)
                .toList();
        int[] updates = new int[5];
        IntStream.range(0, 5)
                .forEach(i -> readers.get(i).onChange(Games.Noise.class, (entity, was, is) -> updates[i]++));

        // Far more than the kernel buffers for a socket, so the twenty have long been full.
        int many = 16 * 1024 * 1024 / Games.FLOOD_BYTES;
        play(readers, () -> IntStream.of(updates).allMatch(count -> count > many));

        assertThat(room.control().details().get().seats())
                .hasSize(25)
                .filteredOn(seat -> !seat.connected())
                .isEmpty();
        assertThat(readers).allMatch(reader -> reader.stats().reconnects() == 0);
        readers.forEach(ClientRoom::close);
        RawSocket late = stalled.get(0);
        long joinedAt = late.skipTo(ServerMessage.FullState.class).revision();
        assertThat(late.skipTo(ServerMessage.FullState.class).revision()).isGreaterThan(joinedAt + many);
        assertThat(late.bytesRead()).as("the backlog was dropped").isLessThan((long) many * Games.FLOOD_BYTES);
        for (RawSocket client : stalled) {
            client.close();
        }
    }

    protected String handshake(String... headerLines) throws IOException {
        try (RawSocket client = new RawSocket(url, headerLines)) {
            return client.handshake();
        }
    }

    protected static void assertEndsWith(RawSocket client, String code, String cause) throws IOException {
        StompFrame error = client.skipTo("ERROR");
        assertThat(error.require("code")).isEqualTo(code);
        assertThat(error.require("message")).contains(cause);
        assertThat(client.read().opcode()).isEqualTo(RawSocket.CLOSE);
    }
}
