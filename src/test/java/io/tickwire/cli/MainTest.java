package io.tickwire.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @ParameterizedTest
    @CsvSource({
        "--port=9000, no option --port",
        "--tickwire.admin.token hunter2, What follows --tickwire.admin.token",
        "--token=hunter2 watch, a command comes before"
    })
    void anArgumentThatSpringWouldIgnoreIsNamedWithoutItsValue(String line, String cause) {
        assertThat(Main.strayAmong(line.split(" ", -1)).orElseThrow())
                .contains(cause)
                .doesNotContain("hunter2");
    }

    @Test
    void springsOwnOptionsPass() {
        assertThat(Main.strayAmong("--server.port=9000", "--debug", "--check-saves", "--tickwire.netty.port="))
                .isEmpty();
    }
}
