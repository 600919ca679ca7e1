package io.tickwire.bench;

import io.tickwire.failover.NodeProcess;
import io.tickwire.game.Durability;
import io.tickwire.game.RoomType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The host of the benchmarks that start real nodes. */
@EnableAutoConfiguration
class Matches {
    static final int ROOMS = 100;

    record Touch() {}

    record Touches(long count) {}

    /** 200 entities, of which 50 move, 30 times a second. */
    static RoomType.Builder roomType(String name) {
        return Scene.roomType(name, 200, 50)
                .tickRate(30)
                .components(Touches.class)
                .onJoin((world, player) -> world.set(player, new Touches(0)))
                .command(
                        Touch.class,
                        (world, player, touch) ->
                                world.set(player, new Touches(world.get(player, Touches.class).count + 1)));
    }

    /** With the JVM's and Tickwire's default settings. */
    static NodeProcess node(String name, List<String> storage) throws IOException {
        return new NodeProcess("bench-" + name, Matches.class, List.of(), storage);
    }

    static String open(NodeProcess node, String type) {
        return node.admin("POST", "/rooms", Map.of("type", type)).path("id").asString();
    }

    @Bean
    RoomType match() {
        return roomType("match").build();
    }

    @Bean
    RoomType unsaved() {
        return roomType("unsaved").durability(Durability.NONE).build();
    }

    @Bean
    RoomType strict() {
        return roomType("strict").durability(Durability.STRICT).build();
    }
}
