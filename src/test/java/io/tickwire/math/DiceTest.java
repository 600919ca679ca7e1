package io.tickwire.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiceTest {
    @Test
    void itGivesThePublishedSplitMix64Sequence() {
        Dice dice = Dice.seeded(1234567);
        assertThat(Stream.generate(() -> Long.toUnsignedString(dice.nextLong())).limit(5))
                .containsExactly(
                        "6457827717110365317",
                        "3203168211198807973",
                        "9817491932198370423",
                        "4593380528125082431",
                        "16408922859458223821");
    }

    @Test
    void itAgreesWithTheJdksSplitMix64() {
        Dice dice = Dice.seeded(-7);
        SplittableRandom jdk = new SplittableRandom(-7);
        for (int i = 0; i < 1000; i++) {
            assertThat(dice.nextLong()).isEqualTo(jdk.nextLong());
            assertThat(dice.nextDouble()).isEqualTo(jdk.nextDouble());
        }
    }

    @Test
    void boundedNumbersForASeedNeverChange() {
        Dice dice = Dice.seeded(1234567);
        // Half of each published value, modulo 1000.
        assertThat(IntStream.generate(() -> dice.nextInt(1000)).limit(5)).containsExactly(658, 986, 211, 215, 910);
        assertThatIllegalArgumentException().isThrownBy(() -> dice.nextInt(0));
    }

    @Test
    void everyOrderOfAShuffleIsAboutAsLikely() {
        Dice dice = Dice.seeded(1);
        Map<List<Integer>, Long> counts = Stream.generate(() -> dice.shuffled(List.of(1, 2, 3)))
                .limit(60_000)
                .collect(Collectors.groupingBy(order -> order, Collectors.counting()));
        assertThat(counts.values())
                .hasSize(6)
                .allSatisfy(count -> assertThat(count).isBetween(9_600L, 10_400L));
    }
}
