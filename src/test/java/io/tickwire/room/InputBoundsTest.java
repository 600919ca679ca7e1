package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.RoomType;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.ServerMessage.Bound;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Precision;
import io.tickwire.schema.WireType;
import io.tickwire.schema.codec.Codec;
import io.tickwire.testkit.RawClient;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import jakarta.validation.Valid;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Negative;
import jakarta.validation.constraints.NegativeOrZero;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import java.util.List;
import org.hibernate.validator.constraints.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputBoundsTest {
    record Whole(
            @Min(-3) @Max(5) byte a,
            @Positive @Max(9) short b,
            @Min(-9) @Negative int c,
            @PositiveOrZero @DecimalMax("2.5") long d,

            @DecimalMin(value = "-4", inclusive = false) @NegativeOrZero
            Integer e,

            @Range(min = 2, max = 7) int f,
            @Min(-9007199254740995L) @Max(9007199254740995L) long g,
            @Min(1) @Min(3) @Max(8) @DecimalMax("6") int h) {}

    record Floats(
            @Min(0) @Max(1) float a,
            @DecimalMin("-3.2") @DecimalMax("3.2") float b,

            @Positive @DecimalMax(value = "0.5", inclusive = false)
            float c,

            @DecimalMin("-0.7") @Negative Float d,
            @PositiveOrZero @Max(2) float e,
            @Min(-1) @NegativeOrZero float f) {}

    record Doubles(
            @Min(0) @Max(1) double a,
            @DecimalMin("-3.2") @DecimalMax("3.2") double b,

            @Positive @DecimalMax(value = "0.1", inclusive = false)
            double c,

            @DecimalMin("-0.7") @Negative Double d,
            @PositiveOrZero @Max(2) double e,
            @Min(-1) @NegativeOrZero double f) {}

    record Steps(
            @Precision(0.01) @Min(-1) @Max(1) float a,

            @Precision(0.01) @DecimalMin("-3.2") @DecimalMax("3.2")
            float b,

            @Precision(0.01) @Positive @DecimalMax("0.29") double c,
            @Precision(0.3) @Min(-1) @Negative double d,

            @Precision(0.01) @PositiveOrZero @Max(10_000_000_000_000L)
            float e,

            @Precision(1.0 / 64) @DecimalMin(value = "-0.5", inclusive = false) @NegativeOrZero
            double f) {}

    interface Unused {}

    record Loose(
            int free,
            @Max(value = 1, groups = Unused.class) int unchecked,
            @Min(0) int half,
            boolean flag) {}

    @ParameterizedTest
    @ValueSource(classes = {Whole.class, Floats.class, Doubles.class, Steps.class})
    void everyEdgeIsAcceptedAndTheNextNumberRefused(Class<? extends Record> type) {
        Player player = new Player(type);
        List<WireType.Field> fields = Codec.of(type).type().struct().fields();
        assertThat(player.bounds).hasSameSizeAs(fields);
        for (boolean upper : new boolean[] {false, true}) {
            double[] edges = player.bounds.stream()
                    .mapToDouble(bound -> upper ? bound.max() : bound.min())
                    .toArray();
            assertThat(player.refusals(fields, edges)).isEmpty();
            for (int i = 0; i < edges.length; i++) {
                double[] past = edges.clone();
                past[i] = next(fields.get(i).type(), edges[i], upper ? 1 : -1);
                assertThat(player.refusals(fields, past))
                        .as("%s at %s", player.bounds.get(i), past[i])
                        .singleElement()
                        .asString()
                        .contains("." + fields.get(i).name() + ": ");
            }
        }
    }

    record Inner(@Precision(0.7) @DecimalMax("4.9") double far) {}

    record Order(
            List<@DecimalMax("0.3") Float> shares,
            @Valid Inner inner,
            @DecimalMin(value = "0.1", inclusive = false) float above,
            @Range(max = 16_777_219) float large) {}

    @Test
    void aCommandsFractionsCountAsTheirLimitsTooAtAnyDepth() {
        TestPlayer ann = TestServer.of(RoomType.named("shop")
                        .command(Order.class, (world, player, order) -> {})
                        .build())
                .player("ann")
                .join("shop");
        ann.command(new Order(List.of(0.3f), new Inner(4.9), 0.2f, 16_777_220f));

        assertThatThrownBy(() -> ann.command(new Order(List.of(Math.nextUp(0.3f)), new Inner(5.6), 0.2f, 16_777_222f)))
                .hasMessageContainingAll("Order.shares", "Order.inner.far", "Order.large");
        assertThatThrownBy(() -> ann.command(new Order(List.of(), new Inner(0), 0.1f, 0)))
                .hasMessage("Order.above: must be greater than 0.1");
    }

    @Test
    void onlyLimitsThatTheServerChecksAreSent() {
        assertThat(new Player(Loose.class).bounds).containsExactly(new Bound("half", 0, Double.MAX_VALUE));
    }

    private static double next(WireType type, double edge, int sign) {
        double far = sign * Double.MAX_VALUE;
        if (type instanceof WireType.Scalar) {
            // Adding zero steps over -0, which validation counts as negative.
            return (type == WireType.Scalar.F32 ? Math.nextAfter((float) edge, far) : Math.nextAfter(edge, far)) + 0.0;
        }
        return edge + sign * Math.max(1, Math.ulp(edge));
    }

    private static final class Player {
        final TestRoom room;
        final RawClient client;
        final List<Bound> bounds;

        Player(Class<? extends Record> input) {
            TestServer server =
                    TestServer.of(RoomType.named("bounded").input(input).build());
            room = server.open("bounded");
            client = RawClient.joining(server, "ann", room.id());
            room.tick(1);
            bounds = Track.last(client, ServerMessage.Welcome.class).inputBounds();
        }

        List<String> refusals(List<WireType.Field> fields, double[] numbers) {
            Packer out = new Packer().array(numbers.length);
            for (int i = 0; i < numbers.length; i++) {
                if (fields.get(i).type() instanceof WireType.Scalar) {
                    out.tree(numbers[i]);
                } else {
                    out.integer((long) numbers[i]);
                }
            }
            client.frames.clear();
            client.post(new ClientMessage.Input(out.toBytes()).encode());
            room.tick(1);
            return client.messages(ServerMessage.Refused.class).stream()
                    .map(ServerMessage.Refused::message)
                    .toList();
        }
    }
}
