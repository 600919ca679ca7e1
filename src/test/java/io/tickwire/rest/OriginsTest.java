package io.tickwire.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class OriginsTest {
    @Test
    void refusalsAreLoggedWithTheCureButNeitherWithoutEndNorWithForgedLines() {
        List<String> lines = new ArrayList<>();
        Logger log = Logger.getLogger(Origins.class.getName());
        log.setFilter(entry -> !lines.add(entry.getMessage()));
        Origins origins = new Origins(List.of("https://*.example.com"), List::of);
        try {
            assertThat(origins.allow("https://play.example.com")).isTrue();
            assertThat(origins.allow("http://a\nERROR forged")).isFalse();
            for (int i = 0; i < 100; i++) {
                assertThat(origins.allow("http://localhost:5173")).isFalse();
            }
        } finally {
            log.setFilter(null);
        }

        assertThat(lines).hasSize(5).noneMatch(line -> line.contains("forged"));
        assertThat(lines.get(1)).contains("http://localhost:5173", "tickwire.allowed-origins");
    }
}
