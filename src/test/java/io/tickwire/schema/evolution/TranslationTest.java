package io.tickwire.schema.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Tree;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.Was;
import io.tickwire.schema.WireException;
import io.tickwire.schema.WireType;
import io.tickwire.schema.codec.Codec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TranslationTest {
    enum Old {
        SWORD,
        BOW
    }

    enum New {
        WAND,
        BOW,
        SWORD
    }

    enum Tolerant {
        BOW,
        UNKNOWN
    }

    record Narrow(int value) {}

    record Wide(long value) {}

    @Test
    void formerNamesTravelInTheSchemaAndAreFollowedBothWays() {
        enum Before {
            GREY,
            RED
        }
        enum After {
            RED,
            @Was("GREY")
            GRAY
        }
        record Older(Before colour, int coats) {}
        @Was("Older")
        record Newer(int layers, @Was("colour") After color) {}
        Schema.Type type = Codec.of(Newer.class).type();
        Schema.Type sent = Schema.Type.fromTree(
                new Tree(new Unpacker(new Packer().tree(type.toTree()).toBytes()).tree()));

        assertThat(sent).isEqualTo(type);
        assertThat(Translation.between(sent.struct(), struct(Older.class)).apply(List.of(3L, 1L)))
                .isEqualTo(List.of(0L, 0L));
        assertThat(Translation.between(sent.struct(), struct(Older.class)).apply(List.of(3L, 0L)))
                .isEqualTo(List.of(1L, 0L));
        assertThat(Translation.between(struct(Older.class), sent.struct()).apply(List.of(0L, 3L)))
                .isEqualTo(List.of(0L, 1L));
    }

    @Test
    void fieldsMatchByNameAndMissingOnesAreZero() {
        record From(int a, String dropped, int b) {}
        record To(
                int b,
                int a,
                String text,
                Optional<Entity> target,
                List<Old> items,
                Old item,
                Narrow nested,
                float speed) {}
        assertThat(translate(new From(1, "x", 2), To.class))
                .isEqualTo(new To(2, 1, "", Optional.empty(), List.of(), Old.SWORD, new Narrow(0), 0));
    }

    @Test
    void integersWidenAndFractionsConvertAtAnyDepth() {
        record From(
                List<Narrow> list,
                Map<Short, Float> map,
                @Precision(0.01) Optional<Double> maybe,
                double exact) {}
        record To(
                List<Wide> list,
                Map<Integer, Double> map,
                Optional<Float> maybe,
                @Precision(0.5) float exact) {}
        assertThat(translate(
                        new From(List.of(new Narrow(3)), Map.of((short) 1, 1.5f), Optional.of(0.29), 1.3), To.class))
                .isEqualTo(new To(List.of(new Wide(3)), Map.of(1, 1.5), Optional.of(0.29f), 1.5f));
    }

    @Test
    void constantsMatchByNameAndUnknownStandsIn() {
        record From(New item) {}
        record Strict(Old item) {}
        record Lenient(Tolerant item) {}
        assertThat(translate(new From(New.SWORD), Strict.class)).isEqualTo(new Strict(Old.SWORD));
        assertThat(translate(new From(New.WAND), Lenient.class)).isEqualTo(new Lenient(Tolerant.UNKNOWN));
        assertThatThrownBy(() -> translate(new From(New.WAND), Strict.class))
                .hasMessageStartingWith("Strict.item: the enum has no constant WAND");
    }

    @Test
    void anyOtherChangeIsRefusedBeforeAValueComesAndNamesTheField() {
        record Text(String value) {}
        record Fraction(double value) {}
        record Reference(Entity value) {}
        record Maybe(Optional<Long> value) {}
        for (Class<? extends Record> to :
                List.of(Narrow.class, Text.class, Fraction.class, Reference.class, Maybe.class)) {
            assertThatExceptionOfType(WireException.class)
                    .isThrownBy(() -> Translation.between(struct(Wide.class), struct(to)))
                    .withMessageStartingWith(to.getSimpleName() + ".value: its type has changed");
        }
    }

    private static WireType.Struct struct(Class<? extends Record> type) {
        return Codec.of(type).type().struct();
    }

    private static Record translate(Record value, Class<? extends Record> to) {
        Object wire = Codec.of(value.getClass()).toWire(value);
        return Codec.of(to)
                .fromWire(Translation.between(struct(value.getClass()), struct(to))
                        .apply(wire));
    }
}
