package io.tickwire.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputBufferTest {
    @ParameterizedTest
    @ValueSource(ints = {10, 30, 60, 128})
    void aLongStallGrowsTheBufferByATenthOfASecondAndFourSecondsUndoThat(int rate) {
        InputBuffer<String> buffer = new InputBuffer<>(rate);
        buffer.offer(1, "go", 0);
        for (long tick = 1; tick <= rate; tick++) {
            buffer.take(tick);
        }
        assertThat(buffer.wanted()).isEqualTo(1 + (rate + 9) / 10);
        for (long tick = rate + 1L; tick <= 5L * rate; tick++) {
            buffer.offer(tick, "go", tick);
            assertThat(buffer.take(tick)).isEqualTo("go");
        }
        assertThat(buffer.wanted()).isEqualTo(1);
    }
}
