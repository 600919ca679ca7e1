package io.tickwire.testkit;

import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;

/** A lockstep game with dice, timers, spawns and a hierarchy: players walk, and launch kites that pop. */
public final class Kites {
    public record Pad(@Min(-1) @Max(1) int dx, boolean launch) {}

    @Replicated
    public record Spot(int x, int score) {}

    @Replicated
    public record Kite(int colour) {}

    public record Pop(Entity kite) {}

    public record Launched(Entity by) {}

    public record Popped(int colour) {}

    public static final Pad IDLE = new Pad(0, false);
    public static final Pad RIGHT = new Pad(1, false);
    public static final Pad LAUNCH = new Pad(0, true);

    private Kites() {}

    public static RoomType.Builder builder() {
        return RoomType.named("kites")
                .lockstep()
                .tickRate(60)
                .maxPlayers(4)
                .maxSpectators(2)
                .components(Spot.class, Kite.class)
                .input(Pad.class)
                .events(Launched.class, Popped.class)
                .effect(Pop.class, Kites::pop)
                .onJoin((world, player) -> world.set(player, new Spot(0, 0)))
                .systems(Kites::play);
    }

    public static RoomType roomType() {
        return builder().build();
    }

    private static void play(World world) {
        world.query(Spot.class, Pad.class).forEach((player, spot, pad) -> {
            if (pad.dx() != 0) {
                world.set(player, new Spot(spot.x() + pad.dx(), spot.score()));
                world.log(player + " walks");
            }
            if (pad.launch() && world.children(player).isEmpty()) {
                Entity kite = world.spawn(new Kite(world.random().nextInt(1000)));
                world.attach(kite, player);
                world.after(Duration.ofMillis(50 + world.random().nextInt(50)), new Pop(kite));
                world.emitAt(kite, new Launched(player));
            }
        });
    }

    private static void pop(World world, Pop pop) {
        world.parent(pop.kite()).ifPresent(player -> {
            Spot spot = world.get(player, Spot.class);
            int colour = world.get(pop.kite(), Kite.class).colour();
            world.set(player, new Spot(spot.x(), spot.score() + colour));
            world.emit(new Popped(colour));
            world.destroy(pop.kite());
        });
    }
}
