package io.tickwire.bench.soak;

import io.micrometer.core.instrument.MeterRegistry;
import io.tickwire.game.Durability;
import io.tickwire.game.RoomType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The host of the node under test: the room types, and a route that tells its {@link ResourceUsage}. */
@EnableAutoConfiguration
class SoakServer {
    static final String VITALS = "/soak/vitals";

    @Bean
    RoomType plain() {
        return SoakGames.replicated("plain").build();
    }

    @Bean
    RoomType strict() {
        return SoakGames.replicated("strict").durability(Durability.STRICT).build();
    }

    @Bean
    RoomType recorded() {
        return SoakGames.replicated("recorded").build();
    }

    @Bean
    RoomType lockstep() {
        return SoakGames.LOCKSTEP;
    }

    @Bean
    RouterFunction<ServerResponse> vitals(MeterRegistry meters) {
        return RouterFunctions.route()
                .GET(VITALS, request -> ServerResponse.ok().body(ResourceUsage.read(meters)))
                .build();
    }

    /** Spring Security is on the tests' class path. */
    @Bean
    WebSecurityCustomizer openVitals() {
        return web -> web.ignoring().requestMatchers(VITALS);
    }
}
