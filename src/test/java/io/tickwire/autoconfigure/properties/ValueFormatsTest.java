package io.tickwire.autoconfigure.properties;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.unit.DataSize;

class ValueFormatsTest {
    @ConfigurationProperties("host")
    record Host(String motto, DataSize size) {}

    @EnableConfigurationProperties({TickwireProperties.class, Host.class})
    static class Bound {}

    /** Not by {@code withPropertyValues}, which trims them. */
    private static ApplicationContextRunner with(Map<String, Object> values) {
        return new ApplicationContextRunner()
                .withUserConfiguration(Bound.class)
                .withBean(ConfigurationPropertiesBindHandlerAdvisor.class, () -> ValueFormats::new)
                .withInitializer(context ->
                        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("typed", values)));
    }

    @ParameterizedTest
    @CsvSource({"64MB,20s", "64mb,PT20S", "64 MB,20 s", "64MiB,'20S '", "64m,pt20s", "67108864,20000"})
    void aSizeAndADurationMayBeSpeltInAnyUsualWay(String size, String time) {
        with(Map.of("tickwire.recordings.max-size", size, "tickwire.timeouts.connect", time))
                .run(context -> {
                    TickwireProperties properties = context.getBean(TickwireProperties.class);

                    assertThat(properties.recordings().maxSize()).isEqualTo(DataSize.ofMegabytes(64));
                    assertThat(properties.timeouts().connect()).isEqualTo(Duration.ofSeconds(20));
                });
    }

    @ParameterizedTest
    @CsvSource({
        "recordings.total-size, 1.5GB, is not a valid data size",
        "timeouts.stall, 30 seconds, is not a valid duration",
        "timeouts.stall, 5 ms, must be longer than",
        "guests.lifetime, 86400, lifetime needs a unit",
        "limits.cache-size, 64, a bare number is bytes"
    })
    void aValueThatWouldBeMisreadIsRefused(String key, String value, String cause) {
        with(Map.of("tickwire." + key, value))
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining(key)
                        .hasStackTraceContaining(cause));
    }

    @Test
    void spacesAtTheEndOfALineStayOnlyInAPasswordAndInTheHostsValues() {
        with(Map.of(
                        "tickwire.jwt.name-claim",
                        "nick ",
                        "tickwire.api.path",
                        "/game ",
                        "tickwire.storage.password",
                        "p ",
                        "host.motto",
                        "go "))
                .run(context -> {
                    TickwireProperties properties = context.getBean(TickwireProperties.class);

                    assertThat(properties.jwt().nameClaim()).isEqualTo("nick");
                    assertThat(properties.api().path()).isEqualTo("/game");
                    assertThat(properties.storage().password()).isEqualTo("p ");
                    assertThat(context.getBean(Host.class).motto()).isEqualTo("go ");
                });
    }

    @Test
    void theHostsSizesAreReadAsSpringReadsThem() {
        with(Map.of("host.size", "64MiB")).run(context -> assertThat(context).hasFailed());
    }

    @Test
    void anEmptyValueLeavesTheDefaultAndANumberFromYamlIsReadAsItsText() {
        with(Map.of("tickwire.timeouts.stall", " ", "tickwire.timeouts.connect", 2000))
                .run(context -> {
                    TickwireProperties.Timeouts timeouts =
                            context.getBean(TickwireProperties.class).timeouts();

                    assertThat(timeouts.stall()).hasSeconds(30);
                    assertThat(timeouts.connect()).hasSeconds(2);
                });
    }
}
