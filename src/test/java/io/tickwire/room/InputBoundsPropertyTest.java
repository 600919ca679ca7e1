package io.tickwire.room;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tickwire.game.Player;
import io.tickwire.game.RoomType;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Limits are annotations, so it draws input records, compiles them, and plays each through a real client. */
class InputBoundsPropertyTest {
    private static final int RECORDS = 12;
    private static final int FIELDS = 48;
    private static final List<String> PRECISIONS = List.of("0.1", "0.01", "0.001", "0.05", "0.3", "0.7", "0.125", "3");

    @SuppressWarnings("ImmutableEnumChecker") // Boxed numbers and a method reference.
    private enum Kind {
        BYTE(6, BigDecimal::byteValueExact, Byte.MIN_VALUE, Byte.MAX_VALUE),
        SHORT(14, BigDecimal::shortValueExact, Short.MIN_VALUE, Short.MAX_VALUE),
        INT(30, BigDecimal::intValueExact, Integer.MIN_VALUE, Integer.MAX_VALUE),
        LONG(62, BigDecimal::longValueExact, Long.MIN_VALUE, Long.MAX_VALUE),
        FLOAT(16, BigDecimal::floatValue, -Float.MAX_VALUE, Float.MAX_VALUE),
        DOUBLE(30, BigDecimal::doubleValue, -Double.MAX_VALUE, Double.MAX_VALUE);

        final int bits;
        final Number least;
        final Number most;
        final Function<BigDecimal, Number> nearest;

        Kind(int bits, Function<BigDecimal, Number> nearest, Number least, Number most) {
            this.bits = bits;
            this.nearest = nearest;
            this.least = least;
            this.most = most;
        }
    }

    /** The game should get {@code edge} for the limit itself, and for a number as {@code far} beyond it as can be. */
    private record Field(String declaration, Number limit, Number far, Number edge, boolean exact) {}

    private final Random random = new Random(14);

    @Test
    void anInputAtOrBeyondItsBoundReachesTheGameAsTheBoundItself(@TempDir Path folder) throws Exception {
        List<List<Field>> records = Stream.generate(
                        () -> Stream.generate(this::draw).limit(FIELDS).toList())
                .limit(RECORDS)
                .toList();
        try (URLClassLoader loader = compile(records, folder)) {
            for (int i = 0; i < RECORDS; i++) {
                Class<? extends Record> type = loader.loadClass("Drawn$In" + i).asSubclass(Record.class);
                check(type, records.get(i), Field::limit);
                check(type, records.get(i), Field::far);
            }
        }
    }

    private static <I extends Record> void check(Class<I> type, List<Field> fields, Function<Field, Number> held)
            throws ReflectiveOperationException {
        TestServer server = TestServer.of(RoomType.named("drawn").input(type).build());
        TestPlayer ann = server.player("ann").join("drawn");
        List<String> refusals = new ArrayList<>();
        List<I> predicted = new ArrayList<>();
        ann.client().onInputRefused(refusal -> refusals.add(refusal.getMessage()));
        ann.input((Record)
                type.getConstructors()[0].newInstance(fields.stream().map(held).toArray()));
        ann.client().predict(Player.class, type, (player, input, tick) -> {
            predicted.add(input);
            return player;
        });
        server.advance(ofMillis(500));

        assertThat(refusals).isEmpty();
        I got = ann.room().world().get(ann.entity(), type);
        assertThat(predicted).last().isEqualTo(got);
        RecordComponent[] components = type.getRecordComponents();
        for (int i = 0; i < FIELDS; i++) {
            Field field = fields.get(i);
            Number number = (Number) components[i].getAccessor().invoke(got);
            if (field.exact) {
                assertThat(number).as(field.declaration).isEqualTo(field.edge);
            } else {
                assertThat(number.doubleValue())
                        .as(field.declaration)
                        .isCloseTo(field.edge.doubleValue(), withinPercentage(1e-13));
            }
        }
    }

    private Field draw() {
        Kind kind = Kind.values()[Math.min(random.nextInt(10), 4 + random.nextInt(2))];
        boolean fraction = kind == Kind.FLOAT || kind == Kind.DOUBLE;
        boolean stepped = fraction && random.nextInt(3) > 0;
        BigDecimal step = new BigDecimal(fraction ? PRECISIONS.get(random.nextInt(PRECISIONS.size())) : "1");
        boolean upper = random.nextBoolean();
        boolean exclusive = random.nextInt(3) == 0;
        BigDecimal limit = step.multiply(BigDecimal.valueOf(random.nextLong() >> (63 - random.nextInt(kind.bits + 1))));
        Number edge = kind.nearest.apply(limit);
        if (exclusive && fraction && !stepped) {
            edge = inwardOf(edge, upper ? -1 : 1);
        } else if (exclusive) {
            edge = kind.nearest.apply(upper ? limit.subtract(step) : limit.add(step));
        }
        String name = kind.name().toLowerCase(Locale.ROOT);
        String boxed = kind == Kind.INT ? "Integer" : kind.name().charAt(0) + name.substring(1);
        return new Field(
                (stepped ? "@Precision(" + step + ") " : "") + annotation(limit, upper, exclusive) + " "
                        + (random.nextInt(4) == 0 ? boxed : name),
                kind.nearest.apply(limit),
                upper ? kind.most : kind.least,
                edge,
                !stepped || kind == Kind.FLOAT || BigDecimal.ONE.remainder(step).signum() == 0);
    }

    private static Number inwardOf(Number limit, int sign) {
        if (limit instanceof Float single) {
            return Math.nextAfter(single, sign * Double.MAX_VALUE) + 0f;
        }
        return Math.nextAfter(limit.doubleValue(), sign * Double.MAX_VALUE) + 0.0;
    }

    private String annotation(BigDecimal limit, boolean upper, boolean exclusive) {
        String end = upper ? "Max" : "Min";
        if (limit.signum() == 0 && random.nextBoolean()) {
            return (upper ? "@Negative" : "@Positive") + (exclusive ? "" : "OrZero");
        } else if (!exclusive && limit.stripTrailingZeros().scale() <= 0 && random.nextBoolean()) {
            return "@" + end + "(" + limit.longValueExact() + "L)";
        }
        return "@Decimal" + end + "(value = \"" + limit.toPlainString() + "\", inclusive = " + !exclusive + ")";
    }

    private URLClassLoader compile(List<List<Field>> records, Path folder) throws Exception {
        StringBuilder source = new StringBuilder(
                "import io.tickwire.schema.Precision; import jakarta.validation.constraints.*; public class Drawn {");
        for (int i = 0; i < records.size(); i++) {
            List<Field> fields = records.get(i);
            source.append(Stream.iterate(0, index -> index < FIELDS, index -> index + 1)
                    .map(index -> fields.get(index).declaration + " f" + index)
                    .collect(Collectors.joining(",\n", "public record In" + i + "(", ") {}\n")));
        }
        Path file = Files.writeString(folder.resolve("Drawn.java"), source + "}");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }
}
