package io.tickwire.bench;

import static org.awaitility.Awaitility.await;

import io.tickwire.bench.LossyLink.Traffic;
import io.tickwire.client.ClientRoom;
import io.tickwire.client.JoinedRoom;
import io.tickwire.client.TickwireClient;
import io.tickwire.client.Transport.Kind;
import io.tickwire.game.Refusal;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The clients of {@link LossyBenchmark}. They play one room on each transport in turn, and judge the outcome. */
final class LossyRounds {
    private static final String URL = "http://" + LossyLink.SERVER_ADDRESS + ":" + LossyBenchmark.PORT;
    private static final int PLAYERS = 8;
    private static final int ROUNDS = 3;
    private static final int TICK_RATE = 30;
    private static final Duration SETTLE = Duration.ofSeconds(2);
    private static final Duration ROUND = Duration.ofSeconds(12);
    private static final double GOAL = 0.5;

    private final LossyLink link;
    private final Kind kind;
    private final List<TickwireClient> clients;
    private final Samples gaps = new Samples();
    private final Samples roundTrips = new Samples();
    private final List<Double> p99s = new ArrayList<>();
    private Traffic down = Traffic.NONE;
    private Traffic up = Traffic.NONE;
    private double playerSeconds;
    private long faults;

    private LossyRounds(LossyLink link, Kind kind) {
        this.link = link;
        this.kind = kind;
        clients = atOnce(IntStream.range(0, PLAYERS).boxed().toList(), number -> {
            TickwireClient client = TickwireClient.builder(URL)
                    .components(Scene.Body.class)
                    .insistOn(kind)
                    .build();
            await("the server, whose log is target/bench/lossy-server.log")
                    .atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofSeconds(1))
                    .ignoreException(Refusal.class)
                    .until(() -> client.loginAsGuest("player-" + number) != null);
            return client;
        });
    }

    public static void main(String[] args) {
        LossyLink link = new LossyLink(args[0]);
        LossyRounds webSocket = new LossyRounds(link, Kind.WEBSOCKET);
        LossyRounds quic = new LossyRounds(link, Kind.QUIC);
        webSocket.round(false);
        quic.round(false);
        for (int i = 0; i < ROUNDS; i++) {
            (i % 2 == 0 ? List.of(webSocket, quic) : List.of(quic, webSocket)).forEach(side -> side.round(true));
        }
        Map<String, Double> ratios = new TreeMap<>(Map.of(
                "gap_p99", quic.gaps.percentile(99) / webSocket.gaps.percentile(99),
                "bytes_down", quic.rate(quic.down) / webSocket.rate(webSocket.down),
                "bytes_up", quic.rate(quic.up) / webSocket.rate(webSocket.up)));
        List<String> problems = new ArrayList<>(webSocket.problems());
        problems.addAll(quic.problems());
        if (quic.gaps.percentile(99) > GOAL * webSocket.gaps.percentile(99)) {
            problems.add("ratios.gap_p99 is above its goal of " + GOAL);
        }
        Map<String, Double> overQuic = quic.figures();
        System.out.printf("%n%-28s %12s %12s%n", "delay by " + args[1], "WebSocket", "QUIC");
        webSocket
                .figures()
                .forEach((name, value) ->
                        System.out.printf(Locale.ROOT, "%-28s %12.1f %12.1f%n", name, value, overQuic.get(name)));
        ratios.forEach((name, value) -> System.out.printf(Locale.ROOT, "%-28s %12.2f%n", "ratios." + name, value));
        problems.forEach(System.err::println);
        JsonMapper.shared()
                .writerWithDefaultPrettyPrinter()
                .writeValue(
                        Path.of("target", "bench", "lossy.json"),
                        new TreeMap<>(Map.of(
                                "delay",
                                args[1],
                                "websocket",
                                webSocket.figures(),
                                "quic",
                                overQuic,
                                "ratios",
                                ratios,
                                "problems",
                                problems)));
        System.exit(problems.isEmpty() ? 0 : 1);
    }

    private void round(boolean counts) {
        List<ClientRoom> rooms = atOnce(clients, client -> client.join("scene"));
        if (rooms.get(0).tickRate() != TICK_RATE) {
            throw new IllegalStateException("The room does not run at " + TICK_RATE + " Hz");
        }
        play(rooms, SETTLE, gap -> {});
        if (counts) {
            Samples own = new Samples();
            CompletableFuture<Void> counting = CompletableFuture.runAsync(this::countTraffic);
            play(rooms, ROUND, gap -> {
                own.add(gap);
                gaps.add(gap);
            });
            counting.join();
            p99s.add(own.percentile(99) / 1e6);
            System.out.printf(Locale.ROOT, "%-9s gap p99 %.1f ms%n", kind, own.percentile(99) / 1e6);
            for (ClientRoom room : rooms) {
                faults += room.stats().resyncs()
                        + room.stats().reconnects()
                        + (room.state() == JoinedRoom.State.LIVE ? 0 : 1);
            }
        }
        rooms.forEach(ClientRoom::leave);
    }

    /** Beside the play, which must not wait for these programs, and over before it is. */
    private void countTraffic() {
        link.takeTrafficTo(link.clients());
        link.takeTrafficTo(link.server());
        long start = System.nanoTime();
        link.ping(ROUND.minusSeconds(1)).forEach(roundTrips::add);
        down = down.plus(link.takeTrafficTo(link.clients()));
        up = up.plus(link.takeTrafficTo(link.server()));
        playerSeconds += PLAYERS * (System.nanoTime() - start) / 1e9;
    }

    /** Ticks that come in one burst have gaps of zero, which favours the transport that stalls. */
    private static void play(List<ClientRoom> rooms, Duration time, LongConsumer gaps) {
        long start = System.nanoTime();
        long[] appliedAt = new long[rooms.size()];
        long lastStep = -1;
        for (long now = 0; now < time.toNanos(); now = System.nanoTime() - start) {
            long step = now * TICK_RATE / 1_000_000_000L;
            for (int i = 0; i < rooms.size(); i++) {
                ClientRoom room = rooms.get(i);
                if (step != lastStep) {
                    room.input(new MatchServer.Input((int) (step & 127), 0));
                }
                long before = room.tick();
                room.poll();
                for (long tick = before; tick < room.tick(); tick++) {
                    if (appliedAt[i] > 0) {
                        gaps.accept(now - appliedAt[i]);
                    }
                    appliedAt[i] = now;
                }
            }
            lastStep = step;
            LockSupport.parkNanos(1_000_000);
        }
    }

    private Map<String, Double> figures() {
        Map<String, Double> figures = gaps.millis("gap");
        figures.put("gap_p99_best_round_ms", Collections.min(p99s));
        figures.put("gap_p99_worst_round_ms", Collections.max(p99s));
        figures.put("bytes_down_per_player_s", rate(down));
        figures.put("bytes_up_per_player_s", rate(up));
        figures.put("loss_down_percent", loss(down));
        figures.put("loss_up_percent", loss(up));
        figures.putAll(roundTrips.millis("round_trip"));
        figures.put("resyncs_and_drops", (double) faults);
        return figures;
    }

    private List<String> problems() {
        List<String> problems = new ArrayList<>();
        if (Stream.of(down, up).anyMatch(way -> !(Math.abs(loss(way) - LossyLink.LOSS_PERCENT) <= 1))) {
            problems.add(kind + ": the loss was not within a point of " + LossyLink.LOSS_PERCENT + "%");
        }
        if (Math.abs(roundTrips.percentile(50) / 1e6 - LossyLink.ROUND_TRIP_MS) > 10) {
            problems.add(kind + ": the round trip was not within 10 ms of " + LossyLink.ROUND_TRIP_MS + " ms");
        }
        if (down.oversized() + up.oversized() > 0) {
            problems.add(kind + ": segmentation offload has merged packets");
        }
        if (Math.abs(gaps.percentile(50) / 1e9 * TICK_RATE - 1) > 0.2) {
            problems.add(kind + ": the median gap was not about one tick; is the machine busy?");
        }
        if (faults > 0) {
            problems.add(kind + ": clients resynced or dropped");
        }
        return problems;
    }

    private double rate(Traffic way) {
        return (double) way.bytes() / playerSeconds;
    }

    private static double loss(Traffic way) {
        return 100.0 * (double) way.lost() / (double) way.packets();
    }

    private static <A, B> List<B> atOnce(List<A> items, Function<A, B> work) {
        List<CompletableFuture<B>> results = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), task -> new Thread(task).start()))
                .toList();
        return results.stream().map(CompletableFuture::join).toList();
    }
}
