package io.tickwire.protocol.stomp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tickwire.schema.WireException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeartBeatsTest {
    private static final Duration OFFER = Duration.ofSeconds(5);
    private static final long SECOND = 1_000_000_000;

    @Test
    void eachDirectionTakesTheLongerInterval() {
        assertThat(HeartBeats.agree("9000, 1000", OFFER)).isEqualTo(new HeartBeats(5 * SECOND, 9 * SECOND));
        assertThat(HeartBeats.header(OFFER)).isEqualTo("5000,5000");
    }

    @Test
    void zeroOnEitherSideSwitchesADirectionOff() {
        assertThat(HeartBeats.agree("0,7000", OFFER)).isEqualTo(new HeartBeats(7 * SECOND, 0));
        assertThat(HeartBeats.agree("1000,1000", Duration.ZERO)).isEqualTo(HeartBeats.NONE);
        assertThat(HeartBeats.NONE.isOverdue(Long.MAX_VALUE)).isFalse();
        assertThat(HeartBeats.NONE.isOwed(Long.MAX_VALUE)).isFalse();
    }

    @Test
    void aBeatIsOwedAfterOneIntervalAndOverdueAfterThree() {
        HeartBeats beats = new HeartBeats(10, 100);
        assertThat(List.of(beats.isOwed(9), beats.isOwed(10), beats.isOverdue(300), beats.isOverdue(301)))
                .containsExactly(false, true, false, true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "-1,0", "a,b", "1,2,3", "99999999999999999999,0"})
    void aMalformedHeaderIsRefused(String header) {
        assertThatExceptionOfType(WireException.class).isThrownBy(() -> HeartBeats.agree(header, OFFER));
    }
}
