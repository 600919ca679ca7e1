package io.tickwire.demo;

import io.tickwire.Internal;
import io.tickwire.demo.arena.Arena;
import io.tickwire.demo.duel.Duel;
import io.tickwire.demo.homestead.Homestead;
import io.tickwire.demo.homestead.Homestead.Harvested;
import io.tickwire.game.RoomType;
import io.tickwire.server.Published;
import java.lang.System.Logger.Level;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

/** The bundled games and pages. It is no {@code @Component}, so a host cannot pick it up. */
@EnableAutoConfiguration
@Internal
public class DemoServer {
    private static final System.Logger LOG = System.getLogger(DemoServer.class.getName());

    @Bean
    RoomType duel() {
        return Duel.duel().build();
    }

    @Bean
    RoomType arena() {
        return Arena.roomType();
    }

    @Bean
    RoomType square() {
        return Homestead.square();
    }

    @Bean
    RoomType plot() {
        return Homestead.plot();
    }

    @EventListener
    void logHarvest(Published<Harvested> published) {
        Harvested harvest = published.value();
        LOG.log(Level.INFO, "Harvest {0}: {1} x {2}", published.id(), harvest.count(), harvest.crop());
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
