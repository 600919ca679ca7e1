package io.tickwire.server.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MigrationWarmUpTest {
    @Test
    void theToysPlayerIsSentItsWorldAfterEveryMove() {
        assertThat(MigrationWarmUp.run()).isGreaterThan(10 * 100 * 3 * 3);
    }
}
