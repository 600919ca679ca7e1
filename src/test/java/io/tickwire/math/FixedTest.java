package io.tickwire.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class FixedTest {
    private static final double STEP = 1.0 / 65_536;
    private static final BigDecimal UNIT = BigDecimal.valueOf(65_536);

    /** Pairs of every magnitude, and every pair of edge values. */
    private static void forPairs(BiConsumer<Fixed, Fixed> check) {
        int[] edges = {0, 1, -1, 32_768, -32_768, 65_536, Integer.MAX_VALUE, -Integer.MAX_VALUE, Integer.MIN_VALUE};
        for (int a : edges) {
            for (int b : edges) {
                check.accept(new Fixed(a), new Fixed(b));
            }
        }
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            check.accept(
                    new Fixed(random.nextInt() >> random.nextInt(32)),
                    new Fixed(random.nextInt() >> random.nextInt(32)));
        }
    }

    private static BigDecimal exact(Fixed value) {
        return new BigDecimal(value.toDouble());
    }

    private static Fixed nearest(BigDecimal value) {
        BigDecimal most = BigDecimal.valueOf(Integer.MAX_VALUE);
        return new Fixed(value.multiply(UNIT)
                .setScale(0, RoundingMode.HALF_UP)
                .min(most)
                .max(most.negate())
                .intValueExact());
    }

    @Test
    void arithmeticGivesTheNearestStepAndStopsAtTheEndsOfTheRange() {
        forPairs((a, b) -> {
            assertThat(a.plus(b)).isEqualTo(nearest(exact(a).add(exact(b))));
            assertThat(a.minus(b)).isEqualTo(nearest(exact(a).subtract(exact(b))));
            assertThat(a.times(b)).isEqualTo(nearest(exact(a).multiply(exact(b))));
            if (b.raw() != 0) {
                assertThat(a.dividedBy(b)).isEqualTo(nearest(exact(a).divide(exact(b), MathContext.DECIMAL128)));
            }
        });
    }

    @Test
    void rootsLengthsAndDotProductsAreRoundedOnce() {
        forPairs((a, b) -> {
            BigDecimal square = exact(a).pow(2).add(exact(b).pow(2));
            assertThat(a.abs().sqrt()).isEqualTo(nearest(exact(a.abs()).sqrt(MathContext.DECIMAL64)));
            assertThat(new Vec(a, b).length()).isEqualTo(nearest(square.sqrt(MathContext.DECIMAL128)));
            assertThat(new Vec(a, b).dot(new Vec(a, b))).isEqualTo(nearest(square));
        });
    }

    @Test
    void anglesAreWithinOneStepOverTheWholeRange() {
        forPairs((a, b) -> {
            assertThat(a.sin().toDouble()).isCloseTo(Math.sin(a.toDouble()), within(STEP));
            assertThat(a.cos().toDouble()).isCloseTo(Math.cos(a.toDouble()), within(STEP));
            assertThat(Fixed.atan2(a, b).toDouble()).isCloseTo(Math.atan2(a.toDouble(), b.toDouble()), within(STEP));
        });
    }

    @Test
    void whatHasNoAnswerThrowsAndAZeroVectorStaysZero() {
        assertThatThrownBy(() -> Fixed.ONE.dividedBy(Fixed.ZERO)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> Fixed.of(-1).sqrt()).isInstanceOf(ArithmeticException.class);
        assertThat(Vec.ZERO.normalized()).isEqualTo(Vec.ZERO);
        assertThat(Vec.of(3000, -4000).normalized()).isEqualTo(new Vec(Fixed.of(3, 5), Fixed.of(-4, 5)));
        assertThat(Fixed.of(-1, 2).floor()).isEqualTo(-1);
    }
}
