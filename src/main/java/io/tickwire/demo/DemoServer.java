package io.tickwire.demo;

import io.tickwire.Internal;
import io.tickwire.demo.arena.Arena;
import io.tickwire.demo.duel.Duel;
import io.tickwire.game.RoomType;
import java.lang.System.Logger.Level;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

/** It is no {@code @Component}, and its settings are in no application.yml, so a host cannot pick up either. */
@EnableAutoConfiguration
@Internal
public class DemoServer {
    private static final System.Logger LOG = System.getLogger(DemoServer.class.getName());

    /** Arguments, environment variables and the user's own application.yml all override the defaults. */
    public static ConfigurableApplicationContext start(String... args) {
        SpringApplication application = new SpringApplication(DemoServer.class);
        application.setDefaultProperties(Map.of(
                "spring.application.name", "tickwire",
                "spring.main.banner-mode", "off",
                "management.endpoints.web.exposure.include", "health,prometheus",
                "logging.level.org.flywaydb", "warn",
                "springdoc.api-docs.enabled", "true",
                "tickwire.startup-rooms", "arena"));
        return application.run(args);
    }

    @Bean
    RoomType duel() {
        return Duel.duel().build();
    }

    @Bean
    RoomType arena() {
        return Arena.roomType();
    }

    @Bean
    RouterFunction<ServerResponse> pages(@Value("${tickwire.api.path:/api}") String apiPath) {
        return new DemoPages("io/tickwire/demo/pages/", apiPath.strip()).routes();
    }

    @Bean
    ApplicationListener<ApplicationReadyEvent> address() {
        return ready -> LOG.log(
                Level.INFO,
                "Tickwire is running at http://localhost:"
                        + ready.getApplicationContext().getEnvironment().getProperty("local.server.port"));
    }
}
