package io.tickwire.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlateauTest {
    @Test
    void aLeakOfAMegabyteAMinuteIsCaughtThroughNoise() {
        assertThat(isLevel(sample -> 80 + sample / 3.0 + noise(sample))).isFalse();
    }

    @Test
    void aLeakThatBeginsLateIsCaught() {
        assertThat(isLevel(sample -> 80 + Math.max(0, sample - 60))).isFalse();
    }

    @Test
    void warmingUpNoiseAndASpikeAreLevel() {
        assertThat(isLevel(sample -> Math.min(80, 4 * sample) + noise(sample) + (sample == 85 ? 300 : 0)))
                .isTrue();
    }

    @Test
    void tooFewSamplesProveNothing() {
        assertThat(Plateau.of(List.of(80.0, 80.0), 2).holds()).isFalse();
    }

    /** Of thirty minutes, with three samples in each. */
    private static boolean isLevel(IntToDoubleFunction megabytes) {
        return Plateau.of(IntStream.range(0, 90).mapToDouble(megabytes).boxed().toList(), 2)
                .holds();
    }

    private static double noise(int sample) {
        return 3 * Math.sin(sample);
    }
}
