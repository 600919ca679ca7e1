package io.tickwire.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final AtomicLong now = new AtomicLong();
    private final Throttle throttle = new Throttle(20, now::get);

    @Test
    void aMinutesWorthPassesAtOnceAndThenOneAtATime() {
        assertThat(admitted()).isEqualTo(20);
        now.addAndGet(Duration.ofMillis(3001).toNanos());
        assertThat(admitted()).isEqualTo(1);
        now.addAndGet(Duration.ofHours(1).toNanos());
        assertThat(admitted()).isEqualTo(20);
    }

    private long admitted() {
        return IntStream.range(0, 100).filter(i -> throttle.admits("ann")).count();
    }
}
