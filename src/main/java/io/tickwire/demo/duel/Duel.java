package io.tickwire.demo.duel;

import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.game.Shared;
import io.tickwire.game.World;
import io.tickwire.math.Fixed;
import io.tickwire.math.Vec;
import io.tickwire.schema.Replicated;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The game's data, and its rounds. The ring always has two wrestlers; a bot steers one that has no player. */
public final class Duel {
    record Steer(@Min(-1) @Max(1) int dx, @Min(-1) @Max(1) int dy, boolean dash) {}

    @Replicated
    record Wrestler(int side, int wins, Optional<Entity> player) {}

    @Replicated
    record Body(Vec at, Vec velocity) {}

    @Replicated
    record Dash(long readyAt) {}

    /** The round. Nobody moves before {@code startsAt}. */
    @Replicated
    record Ring(Fixed radius, long startsAt, boolean decided) {}

    record NextRound() {}

    /** It has no fields, so that a rollback which moves it a little does not play it again. */
    record Clash() {}

    record Fall(int side) {}

    static final int WINS_FOR_THE_MATCH = 5;

    private static final Fixed RING = Fixed.of(300);
    private static final Fixed SHRINK_PER_TICK = Fixed.of(1, 6);
    private static final Fixed START_DISTANCE = Fixed.of(150);

    private Duel() {}

    /** The declaration of the room type {@code duel}, which the build also compiles for the browser. */
    @Shared
    public static RoomType.Builder duel() {
        return RoomType.named("duel")
                .lockstep()
                .tickRate(60)
                .maxPlayers(2)
                .maxSpectators(16)
                .reconnectWindow(Duration.ofSeconds(15))
                .components(Wrestler.class, Body.class, Dash.class, Ring.class)
                .input(Steer.class)
                .events(Clash.class, Fall.class)
                .onCreate(Duel::setUp)
                .onJoin((world, player) -> replace(world, Optional.empty(), Optional.of(player)))
                .onLeave((world, player, reason) -> replace(world, Optional.of(player), Optional.empty()))
                .systems(Physics::steer, Physics::collide, Duel::referee)
                .effect(NextRound.class, (world, next) -> nextRound(world));
    }

    private static void setUp(World world) {
        world.spawn(new Wrestler(0, 0, Optional.empty()));
        world.spawn(new Wrestler(1, 0, Optional.empty()));
        startRound(world);
    }

    /** A new opponent makes a new match. */
    private static void replace(World world, Optional<Entity> former, Optional<Entity> next) {
        for (Entity entity : world.query(Wrestler.class).entities()) {
            Wrestler wrestler = world.get(entity, Wrestler.class);
            if (wrestler.player().equals(former)) {
                world.set(entity, new Wrestler(wrestler.side(), 0, next));
                break;
            }
        }
        clearWins(world);
        startRound(world);
    }

    private static void nextRound(World world) {
        // A join or a leave may have started one already.
        if (!world.singleton(Ring.class).decided()) {
            return;
        }
        for (Entity entity : world.query(Wrestler.class).entities()) {
            if (world.get(entity, Wrestler.class).wins() == WINS_FOR_THE_MATCH) {
                clearWins(world);
            }
        }
        startRound(world);
    }

    private static void clearWins(World world) {
        world.query(Wrestler.class)
                .forEach((entity, wrestler) -> world.set(entity, new Wrestler(wrestler.side(), 0, wrestler.player())));
    }

    private static void startRound(World world) {
        Vec axis = Vec.atAngle(Fixed.of(world.random().nextInt(121) - 60, 100));
        world.setSingleton(new Ring(RING, world.tick() + world.ticks(Duration.ofSeconds(1)), false));
        world.query(Wrestler.class).forEach((entity, wrestler) -> {
            Fixed offset = wrestler.side() == 0 ? START_DISTANCE.negated() : START_DISTANCE;
            world.set(entity, new Body(axis.times(offset), Vec.ZERO));
            world.set(entity, new Dash(0));
        });
    }

    /** If both are out, the one who is further out has lost. */
    private static void referee(World world) {
        Ring ring = world.singleton(Ring.class);
        if (ring.decided() || world.tick() < ring.startsAt()) {
            return;
        }
        List<Entity> both = world.query(Wrestler.class).entities();
        Fixed first = world.get(both.get(0), Body.class).at().length();
        Fixed second = world.get(both.get(1), Body.class).at().length();
        int outer = first.isLessThan(second) ? 1 : 0;
        boolean out = ring.radius().isLessThan(outer == 0 ? first : second);
        world.setSingleton(new Ring(ring.radius().minus(SHRINK_PER_TICK), ring.startsAt(), out));
        if (out) {
            Wrestler winner = world.get(both.get(1 - outer), Wrestler.class);
            world.set(both.get(1 - outer), new Wrestler(winner.side(), winner.wins() + 1, winner.player()));
            world.emit(new Fall(outer));
            world.log("side " + outer + " fell");
            world.after(Duration.ofSeconds(2), new NextRound());
        }
    }
}
