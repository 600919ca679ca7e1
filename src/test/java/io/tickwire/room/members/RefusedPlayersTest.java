package io.tickwire.room.members;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RefusedPlayersTest {
    private final RefusedPlayers refused = new RefusedPlayers(changed -> {});

    @Test
    void theOldestRefusalMakesWayForANewOne() {
        for (int i = 0; i <= RefusedPlayers.CAPACITY; i++) {
            refused.add("p" + i, 0);
        }
        assertThat(refused.contains("p0")).isFalse();
        assertThat(refused.contains("p1")).isTrue();
    }

    @Test
    void aRefusalLapsesAMinuteAfterItWasLastGiven() {
        refused.add("again", 0);
        refused.add("once", 1);
        refused.add("again", 2);
        refused.expire(RefusedPlayers.LAPSE.toNanos() + 1);
        assertThat(refused.contains("once")).isFalse();
        assertThat(refused.contains("again")).isTrue();
    }
}
