package io.tickwire.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickwire.ecs.Entity;
import io.tickwire.schema.codec.Codec;
import io.tickwire.schema.codec.CodecTest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackerTest {
    private static final List<Consumer<Unpacker>> WHOLE_VALUE = List.of(Unpacker::tree, Unpacker::raw, Unpacker::skip);

    /** Arrays, maps, strings, binaries and extensions of 2^31-1 and 2^32-1 items, and the byte that is never used. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "dd7fffffff",
                "df7fffffff",
                "db7fffffff",
                "c67fffffff",
                "c97fffffff01",
                "ddffffffff",
                "dfffffffff",
                "dbffffffff",
                "c6ffffffff",
                "c9ffffffff01",
                "c1",
                ""
            })
    void aHeaderThatPromisesMoreThanThereIsIsRefused(String hex) {
        WHOLE_VALUE.forEach(
                read -> assertThatExceptionOfType(WireException.class).isThrownBy(() -> read.accept(of(hex))));
    }

    @Test
    void nestingStopsAtItsLimit() {
        for (Consumer<Unpacker> read : WHOLE_VALUE) {
            assertThatNoException().isThrownBy(() -> read.accept(of("91".repeat(Unpacker.MAX_DEPTH - 1) + "90")));
            assertThatThrownBy(() -> read.accept(of("91".repeat(Unpacker.MAX_DEPTH) + "90")))
                    .hasMessageContaining("nested");
            assertThatThrownBy(() -> read.accept(of("91".repeat(5000) + "00"))).hasMessageContaining("nested");
            assertThatThrownBy(() -> read.accept(of("81a0".repeat(5000) + "00")))
                    .hasMessageContaining("nested");
        }
    }

    @Test
    void oneIsAFloatButOneAndAHalfIsNoInteger() {
        assertThat(fromPlayer(1).float32()).isEqualTo(1f);
        assertThat(fromPlayer(1.0).integer()).isEqualTo(1);
        assertThatThrownBy(() -> fromPlayer(1.5).integer()).hasMessage("expected an integer, not 1.5");
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void aPlayersNumbersMustBeFinite(double value) {
        for (Consumer<Unpacker> read :
                List.<Consumer<Unpacker>>of(Unpacker::integer, Unpacker::float32, Unpacker::float64)) {
            assertThatExceptionOfType(WireException.class).isThrownBy(() -> read.accept(fromPlayer(value)));
        }
    }

    @Test
    void anUnsignedIntegerBeyondALongIsAFloatButNoLong() {
        assertThat(of("cf8000000000000000").float64()).isEqualTo(0x1p63);
        assertThat(of("cfffffffffffffffff").float32()).isEqualTo(0x1p64f);
        assertThatExceptionOfType(WireException.class)
                .isThrownBy(() -> of("cf8000000000000000").integer());
    }

    @Test
    void aPlayersDoubleMustFitAFloatField() {
        assertThatThrownBy(() -> fromPlayer(1e300).float32()).hasMessageContaining("finite");
    }

    @Test
    void rawGivesExactlyTheNextValue() {
        Unpacker in = of("019281a16102c007");
        in.skip();
        assertThat(HexFormat.of().formatHex(in.raw())).isEqualTo("9281a16102c0");
        assertThatThrownBy(in::expectEnd).hasMessageContaining("1 bytes follow");
    }

    @Property(seed = "1", tries = 3000)
    void damageOnlyEverGivesAWireException(@ForAll long seed) {
        Random random = new Random(seed);
        Codec codec = Codec.of(CodecTest.Hand.class);
        CodecTest.Card card = new CodecTest.Card(CodecTest.Suit.HEARTS, List.of("é😀"));
        byte[] bytes = codec.encode(new CodecTest.Hand(
                List.of(card), Map.of(card.suit(), List.of(new Entity(1L << 40))), Optional.of(card)));
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        List<Consumer<Unpacker>> reads = new ArrayList<>(WHOLE_VALUE);
        reads.add(in -> codec.fromWire(codec.type().struct().read(in)));
        for (Consumer<Unpacker> read : reads) {
            assertThat(catchThrowable(() -> read.accept(new Unpacker(bytes))))
                    .matches(thrown -> thrown == null || thrown instanceof WireException);
        }
    }

    private static Unpacker of(String hex) {
        return new Unpacker(HexFormat.of().parseHex(hex));
    }

    private static Unpacker fromPlayer(Number value) {
        return Unpacker.finiteOnly(new Packer().tree(value).toBytes());
    }
}
