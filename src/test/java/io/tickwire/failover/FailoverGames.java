package io.tickwire.failover;

import io.tickwire.game.Durability;
import io.tickwire.game.RoomType;
import io.tickwire.schema.Replicated;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** The host of the nodes under test: one game of payments, both strict and periodic, and a lockstep game. */
@EnableAutoConfiguration
@Import(VillageApplication.class)
public class FailoverGames {
    public record Pay(long coins) {}

    @Replicated
    public record Purse(long coins) {}

    @Replicated
    public record Clock(long ticks) {}

    /** Server only, and depends on every roll of the dice so far. */
    record Secret(long value) {}

    record Push(@Min(-9) @Max(9) int by) {}

    @Replicated
    record Trail(long value) {}

    static final RoomType LOCKSTEP = RoomType.named("lockstep")
            .lockstep()
            .tickRate(30)
            .reconnectWindow(NodeProcess.PATIENCE)
            .components(Trail.class)
            .input(Push.class)
            .onJoin((world, player) -> world.set(player, new Trail(0)))
            .systems(world -> world.query(Push.class, Trail.class)
                    .forEach((player, push, trail) -> world.set(
                            player,
                            new Trail(
                                    31 * trail.value + push.by + world.random().nextInt(100)))))
            .build();

    @Bean
    RoomType strict() {
        return payments("strict").durability(Durability.STRICT).build();
    }

    @Bean
    RoomType periodic() {
        return payments("periodic").build();
    }

    @Bean
    RoomType lockstep() {
        return LOCKSTEP;
    }

    private static RoomType.Builder payments(String name) {
        return RoomType.named(name)
                .tickRate(30)
                .reconnectWindow(NodeProcess.PATIENCE)
                .components(Purse.class, Clock.class, Secret.class)
                .onCreate(world -> world.setSingleton(new Secret(0)))
                .onJoin((world, player) -> world.set(player, new Purse(0)))
                .systems(world -> {
                    world.setSingleton(new Clock(world.tick()));
                    world.setSingleton(new Secret(31 * world.singleton(Secret.class).value
                            + world.random().nextLong()));
                })
                .command(
                        Pay.class,
                        (world, player, pay) ->
                                world.set(player, new Purse(world.get(player, Purse.class).coins + pay.coins)));
    }
}
