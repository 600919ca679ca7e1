package io.tickwire.autoconfigure;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class MigrationWarmUpTest {
    @Test
    void everyMoveOfTheToyRoomIsAccepted() {
        assertThatNoException().isThrownBy(MigrationWarmUp::run);
    }
}
