package io.tickwire.bench.soak;

import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.quic.QuicAddress;
import io.tickwire.protocol.stomp.StompFrame;
import io.tickwire.transport.RawConnection;
import io.tickwire.transport.RawSocket;
import io.tickwire.transport.quic.RawQuic;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plays every {@link Misbehaviour} on every transport over and over, in the bots' own rooms, and counts the answers. */
final class MisbehavingClients {
    private static final Duration PAUSE = Duration.ofSeconds(20);
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final String TOLERATED = "tolerated";

    /** By the name under which the answers are counted. */
    final Map<String, String> promised = new TreeMap<>();

    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(Misbehaviour.values().length * TransportKind.values().length);
    private final Node node;
    private final Counters tally;

    MisbehavingClients(Node node, Counters tally) {
        this.node = node;
        this.tally = tally;
    }

    void start() {
        for (Misbehaviour misbehaviour : Misbehaviour.values()) {
            for (TransportKind way : TransportKind.values()) {
                repeat(misbehaviour + "." + way, misbehaviour.answer, () -> play(misbehaviour, way));
            }
        }
        repeat("oversized-body.http", "too-large", () -> post("{\"name\": \"" + "x".repeat(20_000) + "\"}"));
        repeat("malformed-body.http", "malformed-json", () -> post("{\"name\": "));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is counted as an answer.
    private void repeat(String name, String answer, Callable<String> attempt) {
        promised.put(name, answer);
        Runnable counted = () -> {
            try {
                tally.count("misbehaviour." + name + "." + attempt.call());
            } catch (Exception | AssertionError failure) {
                tally.count("misbehaviour." + name + "." + failure);
            }
        };
        long first = ThreadLocalRandom.current().nextLong(PAUSE.toMillis());
        threads.scheduleWithFixedDelay(counted, first, PAUSE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private String post(String body) throws IOException, InterruptedException {
        return node.request("POST", "/api/guests", body).path("code").asString(TOLERATED);
    }

    private String play(Misbehaviour misbehaviour, TransportKind way) throws IOException, InterruptedException {
        String name = misbehaviour == Misbehaviour.STALL ? SoakGames.HOG : "rogue";
        String token = node.request("POST", "/api/guests", "{\"name\": \"" + name + "\"}")
                .required("token")
                .asString();
        JsonNode match =
                node.request("POST", "/api/matches", "{\"type\": \"plain\"}", "Authorization", "Bearer " + token);
        String roomId = match.required("roomId").asString();
        try (RawConnection connection = open(way, match)) {
            connection.send(RawSocket.connect(token) + "SUBSCRIBE\nid:0\ndestination:/room/" + roomId + "\n\n\0");
            connection.skipTo(ServerMessage.FullState.class);
            long began = System.nanoTime();
            try {
                misbehaviour.play(connection, roomId);
            } catch (IOException hungUp) {
                return misbehaviour == Misbehaviour.STALL ? Misbehaviour.CUT : answer(connection, misbehaviour, began);
            }
            return misbehaviour == Misbehaviour.STALL ? TOLERATED : answer(connection, misbehaviour, began);
        }
    }

    private RawConnection open(TransportKind way, JsonNode match) throws IOException {
        return switch (way) {
            case SERVLET -> new RawSocket(node.servletEndpoint());
            case NETTY -> new RawSocket(URI.create(match.required("url").asString()));
            case QUIC ->
                new RawQuic(JsonMapper.shared()
                        .treeToValue(match.required("quic"), QuicAddress.class)
                        .url());
        };
    }

    /** The code of the ERROR that ends the connection, or else that of the last refusal. */
    private static String answer(RawConnection connection, Misbehaviour misbehaviour, long began) {
        String refusal = TOLERATED;
        long start = System.nanoTime();
        try {
            while (System.nanoTime() - start < PATIENCE.toNanos()) {
                StompFrame frame = connection.frame();
                if (frame.command().equals("ERROR")) {
                    return frame.require("code");
                }
                for (ServerMessage message : ServerMessage.decode(frame.body())) {
                    if (message instanceof ServerMessage.Refused refused) {
                        boolean harmless = misbehaviour.isHarmlessOver(Duration.ofNanos(System.nanoTime() - began));
                        refusal = harmless ? Misbehaviour.WITHIN_LIMIT : refused.code();
                    } else if (message instanceof ServerMessage.Closed && !refusal.equals(TOLERATED)) {
                        return refusal;
                    }
                }
            }
            return refusal;
        } catch (SocketTimeoutException silent) {
            return TOLERATED;
        } catch (IOException | AssertionError closed) {
            return Misbehaviour.CUT;
        }
    }
}
