package io.tickwire.loadtest;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A line chart as SVG, from zero on both axes. Its labels are ours, never a server's. */
final class SvgChart {
    private static final int LEFT = 52;
    private static final int WIDTH = 440;
    private static final int TOP = 10;
    private static final int HEIGHT = 170;

    /** A value that is null breaks the line. */
    record Dot(double x, @Nullable Double y) {}

    private record Line(String name, String style, List<Dot> dots) {}

    private final String title;
    private final double xMax;
    private final Map<Double, String> xLabels;
    private final List<Line> lines = new ArrayList<>();
    private final StringBuilder shades = new StringBuilder();

    SvgChart(String title, double xMax, Map<Double, String> xLabels) {
        this.title = title;
        this.xMax = xMax;
        this.xLabels = xLabels;
    }

    /** 1, 2 or 5 times a power of ten, that divides a range into at most five parts. */
    static double stride(double range) {
        double power = Math.pow(10, Math.floor(Math.log10(range / 5)));
        return Stream.of(1, 2, 5)
                .map(n -> n * power)
                .filter(n -> 5 * n >= range)
                .findFirst()
                .orElse(10 * power);
    }

    static String label(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }

    SvgChart line(String name, String style, List<Dot> dots) {
        lines.add(new Line(name, style, dots));
        return this;
    }

    SvgChart limit(double y) {
        return y > 0 ? line("limit", "limit", List.of(new Dot(0, y), new Dot(xMax, y))) : this;
    }

    void shade(double from, double to) {
        shades.append(ReportTables.format(
                "<rect x='%.1f' y='%d' width='%.1f' height='%d'/>", x(from), TOP, x(to) - x(from), HEIGHT));
    }

    String html() {
        double most = lines.stream()
                .flatMap(line -> line.dots().stream())
                .flatMap(dot -> Stream.ofNullable(dot.y()))
                .reduce(1.0, Math::max);
        double stride = stride(most);
        int rules = (int) Math.ceil(most * 1.02 / stride);
        StringBuilder out = new StringBuilder("<figure><figcaption><b>" + title + "</b>");
        lines.forEach(line -> out.append("<span class='" + line.style() + "'>" + line.name() + "</span>"));
        out.append("</figcaption><svg viewBox='0 0 520 204' role='img' aria-label='" + title + "'>")
                .append(shades);
        for (int i = 0; i <= rules; i++) {
            double y = y((double) i / rules);
            out.append(ReportTables.format(
                    "<path class='rule' d='M%d %.1fh%d'/><text x='%d' y='%.1f' text-anchor='end'>%s</text>",
                    LEFT, y, WIDTH, LEFT - 6, y + 4, label(i * stride)));
        }
        xLabels.forEach((at, text) -> out.append(ReportTables.format(
                "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", x(at), TOP + HEIGHT + 18, text)));
        for (Line line : lines) {
            out.append("<path class='" + line.style() + "' d='");
            boolean drawing = false;
            for (Dot dot : line.dots()) {
                Double value = dot.y();
                if (value != null) {
                    // The empty stroke makes a lone value show as a dot.
                    out.append(ReportTables.format(
                            drawing ? "L%.1f %.1f" : "M%.1f %.1fh0", x(dot.x()), y(value / (rules * stride))));
                }
                drawing = value != null;
            }
            out.append("'/>");
        }
        return out.append("</svg></figure>").toString();
    }

    private double x(double value) {
        return LEFT + WIDTH * value / xMax;
    }

    private static double y(double share) {
        return TOP + HEIGHT * (1 - share);
    }
}
