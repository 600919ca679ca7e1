package io.tickwire.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateLimitTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void itStartsFullAndARefusalTakesNothing() {
        RateLimit limit = new RateLimit(10, 20, 0);
        assertThat(limit.tryTake(21, 0)).isFalse();
        assertThat(limit.tryTake(20, 0)).isTrue();
        assertThat(limit.tryTake(1, 0)).isFalse();
    }

    @Test
    void aSteadyFloodGetsTheBurstAndThenTheRate() {
        RateLimit limit = new RateLimit(10, 20, 0);
        assertThat(IntStream.range(0, 5050)
                        .filter(ms -> limit.tryTake(1, ms * 1_000_000L))
                        .count())
                .isEqualTo(20 + 50);
    }

    @Test
    void waitingSavesUpNoMoreThanTheBurst() {
        assertThat(new RateLimit(10, 20, 0).tryTake(21, 1000 * SECOND)).isFalse();
    }

    @Test
    void anEarlierTimeNeitherCostsNorGivesTokens() {
        RateLimit limit = new RateLimit(10, 20, 5 * SECOND);
        assertThat(limit.tryTake(20, 0)).isTrue();
        assertThat(limit.tryTake(1, 5 * SECOND)).isFalse();
    }

    @Test
    void theClockMayWrapAround() {
        RateLimit limit = new RateLimit(10, 20, Long.MAX_VALUE);
        assertThat(limit.tryTake(20, Long.MAX_VALUE)).isTrue();
        assertThat(limit.tryTake(9, Long.MIN_VALUE + SECOND)).isTrue();
    }
}
