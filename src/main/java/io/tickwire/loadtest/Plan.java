package io.tickwire.loadtest;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * What a run is to do, and what it must meet.
 *
 * @param step how many bots each step adds; all of them, unless it ramps
 * @param rate inputs a second, or 0 for a stamped one in every tick
 * @param inputs as JSON objects, or none for random ones
 * @param maxGap in ticks, at the 99th percentile
 */
record Plan(
        int bots,
        int step,
        int joinRate,
        Duration warmup,
        Duration duration,
        double rate,
        List<JsonNode> inputs,
        long seed,
        double maxGap,
        Optional<Duration> maxLatency,
        long maxErrors) {
    boolean ramps() {
        return step < bots;
    }

    String criterion() {
        return "99th percentile gap within " + maxGap + " ticks, "
                + maxLatency
                        .map(most -> "latency within " + most.toMillis() + " ms, ")
                        .orElse("")
                + (maxErrors == 0 ? "no errors" : "at most " + maxErrors + " errors");
    }
}
