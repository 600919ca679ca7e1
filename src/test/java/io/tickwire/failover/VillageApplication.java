package io.tickwire.failover;

import io.tickwire.game.Recipient;
import io.tickwire.game.RoomType;
import io.tickwire.server.Published;
import io.tickwire.server.Rooms;
import io.tickwire.server.persistence.Village;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The {@link Village} on a real node, with a webhook that sends to houses and a listener that fails until it is opened. */
class VillageApplication {
    private final Set<String> harvestedRooms = ConcurrentHashMap.newKeySet();
    private volatile boolean open;

    @Bean
    RoomType square() {
        return Village.square().build();
    }

    @Bean
    RoomType house() {
        return Village.house()
                .emptyTimeout(Duration.ofMillis(500))
                .reservationTimeout(Duration.ofSeconds(3))
                .reconnectWindow(NodeProcess.PATIENCE)
                .build();
    }

    @Bean
    RouterFunction<ServerResponse> villageRoutes(Rooms rooms) {
        return RouterFunctions.route()
                .POST("/grants/{owner}/{order}", request -> {
                    Village.Chest chest = rooms.send(
                                    Recipient.keyed("house", request.pathVariable("owner")),
                                    new Village.Grant(5),
                                    request.pathVariable("order"))
                            .reply(Village.Chest.class)
                            .join();
                    return ServerResponse.ok().body(String.valueOf(chest.count()));
                })
                .POST("/harvests/open", request -> {
                    open = true;
                    return ServerResponse.ok().build();
                })
                .POST("/harvests", request -> ServerResponse.ok().body(String.join(",", harvestedRooms)))
                .build();
    }

    @EventListener
    void harvest(Published<Village.Ripen> ripe) {
        if (!open) {
            throw new IllegalStateException("The barn is shut");
        }
        harvestedRooms.add(ripe.roomId());
    }
}
