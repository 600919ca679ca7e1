package io.tickwire.bench.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.json.JsonMapper;

/** {@code bench/run soak [MINUTES]}. Prints a table, writes target/bench/soak.json, and exits with 1 if it failed. */
public final class Soak {
    private static final int BOTS = Integer.getInteger("soak.bots", 1000);
    private static final int FRAME_MILLIS = 50;
    private static final int SAMPLES = 90;
    private static final int MOST_GATHERING_SECONDS = 180;
    private static final int WARM_UP_SECONDS = 20;

    private final long start = System.nanoTime();
    private final Counters tally = new Counters();
    private final List<Map<TransportKind, TickRateStats.Minute>> minutes = new ArrayList<>();
    private final List<Map<String, Double>> samples = new CopyOnWriteArrayList<>();
    private final List<String> errors = new CopyOnWriteArrayList<>();
    private final Node node;
    private final Bots crowd;
    private final MisbehavingClients misbehaviour;

    private Soak(Node node) {
        this.node = node;
        crowd = new Bots(BOTS, node, tally);
        misbehaviour = new MisbehavingClients(node, tally);
    }

    public static void main(String[] args) throws Exception {
        String length = args.length > 1 ? args[1] : "30";
        if (args.length > 2 || !length.matches("[1-9]\\d{0,3}")) {
            System.err.println("Give the minutes as a whole number from 1 to 9999: bench/run soak 30");
            System.exit(2);
        }
        Node node = new Node();
        Runtime.getRuntime().addShutdownHook(new Thread(node::close));
        boolean passed = false;
        try {
            node.awaitHealth();
            Soak soak = new Soak(node);
            soak.run(Integer.parseInt(length));
            passed = soak.report(Integer.parseInt(length));
        } catch (Exception | AssertionError failure) {
            System.getLogger("soak").log(System.Logger.Level.ERROR, "The soak broke off", failure);
        }
        // The bots and the misbehaviour never end by themselves.
        System.exit(passed ? 0 : 1);
    }

    private void run(int length) throws InterruptedException {
        while (!crowd.hasGathered() && now() < MOST_GATHERING_SECONDS) {
            playUntil(now() + 1);
        }
        misbehaviour.start();
        playUntil(now() + WARM_UP_SECONDS);
        crowd.lap(now());
        long interval = Math.max(10, length * 60L / SAMPLES);
        Future<?> sampling = Executors.newSingleThreadScheduledExecutor()
                .scheduleAtFixedRate(this::sample, 0, interval, TimeUnit.SECONDS);
        while (minutes.size() < length && errors.isEmpty()) {
            double from = now();
            playUntil(from + 60);
            minutes.add(crowd.lap(now() - from));
            printProgress();
        }
        sampling.cancel(false);
        sample();
        crowd.settle();
    }

    private void playUntil(double end) throws InterruptedException {
        while (now() < end) {
            double began = now();
            crowd.step(began);
            tally.raise("bots_longest_frame_seconds", minutes.isEmpty() ? 0 : now() - began);
            Thread.sleep(FRAME_MILLIS);
        }
    }

    private void sample() {
        try {
            Map<String, Double> sample = node.sample();
            sample.put("seconds", now());
            sample.put(
                    "bots_cpu_seconds",
                    (double) ProcessHandle.current()
                                    .info()
                                    .totalCpuDuration()
                                    .orElseThrow()
                                    .toMillis()
                            / 1000);
            sample.forEach((name, value) -> {
                if (name.startsWith("tickwire.")) {
                    tally.raise(name, value);
                }
            });
            samples.add(sample);
        } catch (IOException | InterruptedException | SQLException | RuntimeException failure) {
            errors.add("The server could not be measured: " + failure);
        }
    }

    private void printProgress() {
        Map<TransportKind, TickRateStats.Minute> minute = minutes.get(minutes.size() - 1);
        Map<String, Double> sample = samples.isEmpty() ? Map.of() : samples.get(samples.size() - 1);
        System.out.printf(
                Locale.ROOT,
                "minute %d: %.0f bots at %.2f/%.2f/%.2f Hz, heap %.0f MB, native %.0f MB, %.0f threads, %.0f failures%n",
                minutes.size(),
                Verdicts.seated(minute),
                minute.get(TransportKind.SERVLET).ticksPerSecond(),
                minute.get(TransportKind.NETTY).ticksPerSecond(),
                minute.get(TransportKind.QUIC).ticksPerSecond(),
                sample.get("heap_mb"),
                sample.get("resident_less_heap_mb"),
                sample.get("threads"),
                tally.sum("fault") + tally.sum("unplanned"));
    }

    private boolean report(int length) throws IOException {
        errors.addAll(node.errors());
        Verdicts verdicts = new Verdicts(tally);
        verdicts.replicas();
        verdicts.rates(minutes, BOTS);
        verdicts.churn();
        verdicts.misbehaviour(misbehaviour.promised, length);
        verdicts.levels(samples);
        verdicts.server(errors);
        for (Verdicts.Verdict verdict : verdicts.all) {
            System.out.printf(
                    "%-6s %-32s %s%n", verdict.passed() ? "ok" : "FAILED", verdict.name(), verdict.evidence());
        }
        for (String side : List.of("server", "bots")) {
            tally.add(side + "_percent_of_a_core", 100 * growth(side + "_cpu_seconds") / growth("seconds"));
            System.out.printf(
                    Locale.ROOT, "The %s used %.0f%% of a core.%n", side, tally.sum(side + "_percent_of_a_core"));
        }
        System.out.printf(
                Locale.ROOT,
                "After the first minute the bots' own loop took at most %.2f s.%n",
                tally.sum("bots_longest_frame_seconds"));
        boolean passed = verdicts.all.stream().allMatch(Verdicts.Verdict::passed);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("passed", passed);
        json.put("bots", BOTS);
        json.put("tickRate", SoakGames.TICK_RATE);
        json.put("verdicts", verdicts.all);
        json.put("tickwire", tally.all());
        json.put("minutes", minutes);
        json.put("samples", samples);
        Path file = Files.createDirectories(Path.of("target", "bench")).resolve("soak.json");
        JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValue(file, json);
        return passed;
    }

    private double growth(String name) {
        return samples.isEmpty()
                ? 0
                : samples.get(samples.size() - 1).get(name) - samples.get(0).get(name);
    }

    private double now() {
        return (double) (System.nanoTime() - start) / 1e9;
    }
}
