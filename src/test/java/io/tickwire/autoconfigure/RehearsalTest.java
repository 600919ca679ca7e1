package io.tickwire.autoconfigure;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    @Test
    void everyMoveOfTheToyRoomIsAccepted() {
        assertThatNoException().isThrownBy(Rehearsal::run);
    }
}
