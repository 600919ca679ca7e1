package io.tickwire.bench.worlds;

import io.tickwire.client.TickwireClient;
import io.tickwire.failover.ClientLoop;
import io.tickwire.failover.NodeProcess;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.schema.Replicated;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The games of this benchmark, and the host of its nodes. */
@EnableAutoConfiguration
class Plots {
    static final int ENTITIES = 200;
    static final int TICK_RATE = 30;

    /** A plot sleeps as soon as it may. */
    static final RoomType PLOT = field("plot", ENTITIES)
            .emptyTimeout(Duration.ZERO)
            .reservationTimeout(Duration.ofSeconds(5))
            .build();

    @Replicated
    record Crop(float x, float y, int kind, int growth) {}

    @Replicated
    record Gold(int count) {}

    record GoTo(String key) {}

    static RoomType.Builder field(String name, int entities) {
        return RoomType.named(name)
                .persistent()
                .tickRate(TICK_RATE)
                .mayCreate((player, key) -> true)
                .mayEnter((player, key) -> true)
                .components(Crop.class)
                .onCreate(world -> {
                    for (int i = 0; i < entities; i++) {
                        world.spawn(new Crop(
                                (float) world.random().nextDouble() * 1024,
                                (float) world.random().nextDouble() * 1024,
                                world.random().nextInt(8),
                                world.random().nextInt(100)));
                    }
                });
    }

    static MatchRequest numbered(int number) {
        return MatchRequest.keyed(PLOT.name(), String.valueOf(number));
    }

    /** With the JVM's and Tickwire's default settings. It does not wait for the start. */
    static NodeProcess node(Path database) throws IOException {
        return new NodeProcess("bench-worlds", Plots.class, List.of(), NodeProcess.on(database));
    }

    static TickwireClient guest(NodeProcess node) {
        TickwireClient client =
                ClientLoop.client(node).components(Crop.class, Gold.class).build();
        client.loginAsGuest("Guest");
        return client;
    }

    @Bean
    RoomType plot() {
        return PLOT;
    }

    /** Each transfer has changed data to carry. */
    @Bean
    RoomType market() {
        return field("market", ENTITIES)
                .playerData(Gold.class)
                .onJoin((world, player) ->
                        world.set(player, world.find(player, Gold.class).orElse(new Gold(0))))
                .command(GoTo.class, (world, player, go) -> {
                    world.set(player, new Gold(world.get(player, Gold.class).count + 1));
                    world.transfer(player, MatchRequest.keyed("market", go.key));
                })
                .build();
    }
}
