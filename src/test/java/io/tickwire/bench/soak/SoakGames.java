package io.tickwire.bench.soak;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Connection;
import io.tickwire.game.Player;
import io.tickwire.game.RoomType;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import java.util.List;

/** The games of the soak. Players walk among sheep and drop coins; a match lasts one to three minutes. */
final class SoakGames {
    static final int TICK_RATE = Integer.getInteger("soak.hz", 10);
    static final int SEATS = 10;

    /** A player of this name is sent so much that a socket which is not read fills within seconds. */
    static final String HOG = "hog";

    private static final int SIDE = 400;
    private static final int SHEEP = 40;
    private static final int NOISE_BYTES = 32 * 1024;

    /** Lets those in who have a reservation when the room locks. */
    private static final int LAST_TICKS = 5 * TICK_RATE;

    @Replicated
    record Clock(long tick) {}

    @Replicated
    record Position(int x, int y) {}

    @Replicated
    record Coin(int worth) {}

    @Replicated(to = Replicated.To.OWNER)
    record Purse(int spent) {}

    @Replicated(to = Replicated.To.OWNER)
    record Noise(String text) {}

    @Replicated
    record Deadline(long tick) {}

    @Replicated
    record Sheep() {}

    record Walk(@Min(-1) @Max(1) int dx, @Min(-1) @Max(1) int dy) {}

    record Spend() {}

    record Clink(int worth) {}

    record Vanish(Entity coin) {}

    static final List<Class<? extends Record>> SEEN =
            List.of(Clock.class, Deadline.class, Position.class, Coin.class, Purse.class);

    static final RoomType LOCKSTEP = common("lockstep")
            .lockstep()
            .maxPlayers(4)
            .onJoin((world, player) -> world.set(player, anywhere(world)))
            .systems(SoakGames::move, world -> finish(world, true))
            .build();

    private SoakGames() {}

    static RoomType.Builder replicated(String name) {
        return common(name)
                .maxPlayers(SEATS)
                .components(Coin.class, Purse.class, Noise.class)
                .events(Clink.class)
                .visibility(Visibility.radius(Position.class, 150))
                .onJoin(SoakGames::equip)
                .command(Spend.class, (world, player, spend) -> spend(world, player))
                .effect(Vanish.class, (world, vanish) -> world.destroy(vanish.coin))
                .systems(SoakGames::move, SoakGames::feedHogs);
    }

    static boolean isOvertime(EntityView world) {
        return world.singleton(Clock.class).tick >= world.singleton(Deadline.class).tick;
    }

    private static RoomType.Builder common(String name) {
        return RoomType.named(name)
                .tickRate(TICK_RATE)
                .reconnectWindow(Duration.ofSeconds(15))
                .emptyTimeout(Duration.ofSeconds(5))
                .components(Clock.class, Position.class, Deadline.class, Sheep.class)
                .input(Walk.class)
                .onCreate(SoakGames::create);
    }

    private static void create(World world) {
        world.setSingleton(new Clock(0));
        world.setSingleton(new Deadline((60L + world.random().nextInt(120)) * TICK_RATE));
        for (int i = 0; i < SHEEP; i++) {
            world.spawn(new Sheep(), anywhere(world));
        }
    }

    private static void equip(World world, Entity player) {
        world.set(player, anywhere(world));
        world.set(player, new Purse(0));
        if (world.get(player, Player.class).name().equals(HOG)) {
            world.set(player, new Noise(""));
        }
    }

    private static void spend(World world, Entity player) {
        int spent = world.get(player, Purse.class).spent + 1;
        world.set(player, new Purse(spent));
        Entity coin = world.spawn(new Coin(spent), world.get(player, Position.class));
        world.emitAt(coin, new Clink(spent));
        world.after(Duration.ofSeconds(3), new Vanish(coin));
    }

    private static void move(World world) {
        world.setSingleton(new Clock(world.tick()));
        world.query(Position.class, Walk.class)
                .forEach((player, at, walk) -> world.set(player, step(at, walk.dx, walk.dy)));
        world.query(Position.class).with(Sheep.class).forEach((sheep, at) -> {
            if (world.random().nextInt(4) == 0) {
                world.set(sheep, step(at, 1, world.random().nextInt(3) - 1));
            }
        });
    }

    /** The match waits for a hog, so that nothing but the server's own timeout can end that connection. */
    private static void feedHogs(World world) {
        List<Entity> hogs = world.query(Noise.class).entities().stream()
                .filter(hog -> world.get(hog, Connection.class).connected())
                .toList();
        hogs.forEach(hog ->
                world.set(hog, new Noise(Long.toString(world.tick() % 10).repeat(NOISE_BYTES))));
        finish(world, hogs.isEmpty());
    }

    private static void finish(World world, boolean mayClose) {
        long overtime = world.tick() - world.singleton(Deadline.class).tick;
        if (overtime == 0) {
            world.lock();
        } else if (overtime >= LAST_TICKS && mayClose) {
            world.close("Time is up");
        }
    }

    private static Position step(Position at, int dx, int dy) {
        return new Position(Math.floorMod(at.x + 3 * dx, SIDE), Math.floorMod(at.y + 3 * dy, SIDE));
    }

    private static Position anywhere(World world) {
        return new Position(world.random().nextInt(SIDE), world.random().nextInt(SIDE));
    }
}
