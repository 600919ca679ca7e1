package io.tickwire.bench.soak;

import java.util.Map;
import java.util.TreeMap;

/** Named figures, from any thread. A name is words with dots between, the most general first. */
final class Counters {
    private final Map<String, Double> figures = new TreeMap<>();

    void count(String name) {
        add(name, 1);
    }

    synchronized void add(String name, double amount) {
        figures.merge(name, amount, Double::sum);
    }

    synchronized void raise(String name, double value) {
        figures.merge(name, value, Math::max);
    }

    /** Of this name and all below it. */
    synchronized double sum(String name) {
        return figures.getOrDefault(name, 0.0)
                + below(name).values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** By the rest of their names. */
    synchronized Map<String, Double> below(String name) {
        Map<String, Double> found = new TreeMap<>();
        figures.forEach((key, value) -> {
            if (key.startsWith(name + ".")) {
                found.put(key.substring(name.length() + 1), value);
            }
        });
        return found;
    }

    synchronized Map<String, Double> all() {
        return new TreeMap<>(figures);
    }
}
