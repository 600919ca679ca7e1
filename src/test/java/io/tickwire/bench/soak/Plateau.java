package io.tickwire.bench.soak;

import java.util.List;

/**
 * Whether a series has levelled off: the median of its last third is at most a twentieth, plus some slack, above that of
 * its middle third. The first third is for warming up, and medians overlook a spike.
 */
record Plateau(double middle, double last, double limit) {
    static Plateau of(List<Double> series, double slack) {
        int third = series.size() / 3;
        if (third == 0) {
            return new Plateau(Double.NaN, Double.NaN, Double.NaN);
        }
        double middle = median(series.subList(series.size() - 2 * third, series.size() - third));
        double last = median(series.subList(series.size() - third, series.size()));
        return new Plateau(middle, last, middle * 1.05 + slack);
    }

    boolean holds() {
        return last <= limit;
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
