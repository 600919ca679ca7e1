package io.tickwire.bench;

import io.tickwire.client.ClientRoom;
import io.tickwire.cluster.CheckpointWriter;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.RoomClaim;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.failover.ClientLoop;
import io.tickwire.failover.NodeProcess;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.RoomCapture;
import io.tickwire.storage.Database;
import io.tickwire.storage.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** What checkpoints cost a node, and how many its store takes. */
final class CheckpointBenchmark {
    private static final int ROWS = 1000;
    private static final int STATES = 3001;
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration MEASURING = Duration.ofSeconds(8);
    private static final int ROUND_TRIPS = 100;

    /** Holds the checkpoint that was last offered. */
    private static final class Tray implements CheckpointSink {
        @Nullable
        RoomCapture offered;

        @Override
        public boolean owns() {
            return true;
        }

        @Override
        public boolean isWritable() {
            return true;
        }

        @Override
        public void offer(RoomCapture checkpoint) {
            offered = checkpoint;
        }

        @Override
        public CompletableFuture<Void> save(RoomCapture checkpoint) {
            return commit(checkpoint);
        }

        @Override
        public Optional<Throwable> encodingFailure() {
            return Optional.empty();
        }

        @Override
        public CompletableFuture<Void> commit(RoomCapture checkpoint) {
            throw new IllegalStateException("The room is periodic");
        }
    }

    private final Map<String, Double> figures = new LinkedHashMap<>();

    /** Successive ones of one room. They are more than the rows, so that no row gets the same twice in a row. */
    private final List<RoomCapture> states = new ArrayList<>();

    private CheckpointBenchmark() {}

    static Map<String, Double> run() throws IOException {
        CheckpointBenchmark benchmark = new CheckpointBenchmark();
        benchmark.capture();
        Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target", "bench")), "sqlite");
        try (Database sqlite = Database.open(folder.resolve("rate.db").toString(), null, null)) {
            benchmark.saturate("sqlite", sqlite);
            benchmark.commands("sqlite", NodeProcess.on(folder.resolve("node.db")));
            benchmark.figures.putAll(AnswerBenchmark.run(folder));
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
        Postgres postgres = Postgres.freshAndDurable();
        try (Database database = postgres.open()) {
            long before = walBytes(postgres);
            double each = 1.0 / benchmark.saturate("postgres", database) * (walBytes(postgres) - before);
            benchmark.figures.put("postgres_wal_bytes_per_checkpoint", each);
            benchmark.figures.put(
                    "postgres_wal_mb_per_s",
                    each * Objects.requireNonNull(benchmark.figures.get("postgres_checkpoints_per_s")) / 1e6);
        }
        benchmark.commands("postgres", NodeProcess.on(Postgres.fresh()));
        return benchmark.figures;
    }

    /** A capture shares the world's pages, so the tick after it pays too, for copying those that it writes to. */
    private void capture() {
        Tray tray = new Tray();
        BareRoom room = new BareRoom(Matches.roomType("match").build(), 1, tray);
        Samples plain = new Samples();
        Samples capturing = new Samples();
        Samples following = new Samples();
        Samples encoding = new Samples();
        Samples next = plain;
        for (int offers = -STATES; offers < STATES; ) {
            long start = System.nanoTime();
            room.tick();
            long took = System.nanoTime() - start;
            RoomCapture offered = tray.offered;
            tray.offered = null;
            if (offers >= 0) {
                (offered == null ? next : capturing).add(took);
            }
            next = offered == null ? plain : following;
            if (offered != null && offers++ >= 0) {
                states.add(offered);
            }
        }
        long bytes = states.stream().mapToLong(state -> state.get().length).sum();
        for (RoomCapture state : states) {
            long start = System.nanoTime();
            byte[] unused = state.get();
            encoding.add(System.nanoTime() - start);
        }
        figures.put("checkpoint_bytes", (double) bytes / STATES);
        figures.put("tick_us", plain.percentile(50) / 1e3);
        figures.put(
                "capture_us", (capturing.percentile(50) + following.percentile(50) - 2 * plain.percentile(50)) / 1e3);
        figures.put("encode_us", encoding.percentile(50) / 1e3);
    }

    /** One node's writer, which always has a checkpoint of every room waiting. Returns how many it wrote in all. */
    private long saturate(String name, Database database) {
        Cluster cluster = new Cluster(
                database.rooms(),
                database.post(),
                Runnable::run,
                new Cluster.Settings("bench", ROWS, Duration.ofMinutes(10)),
                System::nanoTime);
        cluster.join(Node.Address.UNKNOWN, () -> new Cluster.Load(ROWS, 0));
        CheckpointWriter writer = new CheckpointWriter(cluster);
        List<RoomClaim> rooms = IntStream.range(0, ROWS)
                .mapToObj(i -> new StoredRoom(
                        "room" + i,
                        "match",
                        Map.of(),
                        true,
                        Optional.empty(),
                        Optional.empty(),
                        true,
                        Optional.empty(),
                        i,
                        1))
                .map(room -> writer.unclaimed(room, true))
                .filter(writer::insert)
                .toList();
        int written = 0;
        for (Duration period : List.of(WARM_UP, MEASURING)) {
            long start = System.nanoTime();
            int before = written;
            while (System.nanoTime() - start < period.toNanos()) {
                for (RoomClaim room : rooms) {
                    room.offer(states.get(written++ % STATES));
                }
                writer.writeAll();
                if (!cluster.storage().isUp() || !rooms.stream().allMatch(RoomClaim::owns)) {
                    throw new IllegalStateException(
                            "Writes failed: " + cluster.storage().problem());
                }
            }
            figures.put(name + "_checkpoints_per_s", (written - before) * 1e9 / (System.nanoTime() - start));
        }
        return written;
    }

    /** From a real client to a node that also runs and saves a hundred other rooms. */
    private void commands(String name, List<String> storage) throws IOException {
        try (NodeProcess node = Matches.node(name, storage)) {
            node.up();
            for (int i = 0; i < Matches.ROOMS; i++) {
                Matches.open(node, "match");
            }
            figures.putAll(roundTrips(node, "strict").millis(name + "_strict_command"));
            figures.putAll(roundTrips(node, "match").millis(name + "_periodic_command"));
        }
    }

    private static Samples roundTrips(NodeProcess node, String type) {
        Samples samples = new Samples();
        Random phase = new Random(1);
        try (ClientRoom room = ClientLoop.guest(node).join(MatchRequest.room(Matches.open(node, type)))) {
            for (int i = -ROUND_TRIPS / 2; i < ROUND_TRIPS; i++) {
                // Or each would be sent just after a tick, and wait the longest for the next.
                LockSupport.parkNanos(phase.nextLong(1_000_000_000L / room.tickRate()));
                long start = System.nanoTime();
                CompletableFuture<Void> answer = room.command(new Matches.Touch());
                while (!answer.isDone()) {
                    LockSupport.parkNanos(200_000);
                    room.poll();
                }
                answer.join();
                if (i >= 0) {
                    samples.add(System.nanoTime() - start);
                }
            }
        }
        return samples;
    }

    private static long walBytes(Postgres postgres) {
        return Long.parseLong(
                postgres.query("SELECT pg_current_wal_lsn() - '0/0'").get(0));
    }
}
