package io.tickwire.bench;

import io.tickwire.client.ClientRoom;
import io.tickwire.client.TickwireClient;
import io.tickwire.failover.ClientLoop;
import io.tickwire.failover.NodeProcess;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.storage.Postgres;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pause that players see when all rooms go from one node to the other. */
final class FailoverBenchmark {
    private static final int WARM_UP_TICKS = 300;
    private static final int TICKS_AFTER = 90;

    /** Times the gaps between the ticks that one client applies. */
    private static final class Watch {
        final ClientRoom room;
        long tick;
        long tickedAt = System.nanoTime();
        long longestGap;

        Watch(ClientRoom room) {
            this.room = room;
        }

        void frame() {
            if (room.tick() != tick) {
                long now = System.nanoTime();
                longestGap = Math.max(longestGap, now - tickedAt);
                tick = room.tick();
                tickedAt = now;
            }
        }

        boolean isOn(NodeProcess node) {
            return room.match().url().getPort() == URI.create(node.url()).getPort();
        }
    }

    private final ClientLoop loop;
    private final List<Watch> watches = new ArrayList<>();
    private final Map<String, Double> figures = new LinkedHashMap<>();

    private FailoverBenchmark(ClientLoop loop) {
        this.loop = loop;
    }

    static Map<String, Double> run() throws IOException {
        List<String> storage = NodeProcess.on(Postgres.freshAndDurable());
        try (NodeProcess first = Matches.node("first", storage);
                NodeProcess second = Matches.node("second", storage);
                ClientLoop loop = new ClientLoop()) {
            return new FailoverBenchmark(loop).run(first.up(), second.up());
        }
    }

    /** In both planned moves the heir has never run a room, as in a deploy. */
    private Map<String, Double> run(NodeProcess first, NodeProcess second) throws IOException {
        second.admin("POST", "/nodes/self/drain");
        for (int i = 0; i < Matches.ROOMS; i++) {
            MatchRequest room = MatchRequest.room(Matches.open(first, "match"));
            TickwireClient client =
                    ClientLoop.client(second).components(Scene.Body.class).build();
            client.loginAsGuest("Guest");
            Watch watch = new Watch(client.join(room));
            watches.add(watch);
            loop.add(watch.room, watch::frame);
        }
        second.admin("DELETE", "/nodes/self/drain");
        play(WARM_UP_TICKS);
        measure("undisturbed", first, () -> {});
        measure("drain", second, () -> first.admin("POST", "/nodes/self/drain"));
        first.admin("DELETE", "/nodes/self/drain");
        measure("crash", first, second::kill);
        second.up();
        play(TICKS_AFTER);
        measure("sigterm", second, first::terminate);
        return figures;
    }

    private void measure(String name, NodeProcess heir, Runnable event) {
        loop.run(() -> watches.forEach(watch -> watch.longestGap = 0));
        long start = System.nanoTime();
        event.run();
        loop.until("every client to arrive", () -> watches.stream().allMatch(watch -> watch.isOn(heir)));
        long end = System.nanoTime();
        play(TICKS_AFTER);
        Samples pauses = new Samples();
        loop.run(() -> watches.forEach(watch -> pauses.add(watch.longestGap)));
        figures.putAll(pauses.millis(name + "_pause"));
        if (!name.equals("undisturbed")) {
            figures.put(name + "_all_moved_ms", (end - start) / 1e6);
        }
    }

    private void play(int ticks) {
        Map<Watch, Long> goals = new HashMap<>();
        loop.run(() -> watches.forEach(watch -> goals.put(watch, watch.tick + ticks)));
        loop.until(
                "every room to play on",
                () -> goals.entrySet().stream().allMatch(goal -> goal.getKey().tick >= goal.getValue()));
    }
}
