package io.tickwire.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measurements of one thing. */
public final class Samples {
    private final List<Long> nanos = new ArrayList<>();

    public void add(long sample) {
        nanos.add(sample);
    }

    /** By nearest rank, in nanoseconds. */
    public double percentile(int percent) {
        return nanos.stream().sorted().toList().get((nanos.size() * percent + 99) / 100 - 1);
    }

    Map<String, Double> millis(String name) {
        Map<String, Double> figures = new LinkedHashMap<>();
        figures.put(name + "_median_ms", percentile(50) / 1e6);
        figures.put(name + "_p99_ms", percentile(99) / 1e6);
        figures.put(name + "_max_ms", percentile(100) / 1e6);
        return figures;
    }
}
