package io.tickwire.client;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Player;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Replicated;
import io.tickwire.testkit.Network;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A shooting gallery with one player in it, who draws 60 frames a second. */
final class Gallery {
    static final double FRAME = 1 / 60.0;
    static final double SPEED = 100;
    static final double BULLET_SPEED = 300;
    static final double TARGET_RADIUS = 4;

    @Replicated
    record Position(@Precision(0.01) double x) {}

    @Replicated
    record Facing(float angle) {}

    @Replicated
    record Bullet(int shot, long born) {}

    @Replicated
    record Clock(long tick) {}

    @Replicated(to = Replicated.To.OWNER)
    record Secret(String word) {}

    record Target() {}

    record Gun(int lastShot, int hits, boolean jammed) {}

    record Move(@Min(-1) @Max(1) @Precision(0.1) double dx, int shot, double aim) {}

    final TestServer server;
    final TestPlayer ann;
    final ClientRoom room;
    final World world;
    final Entity target;

    Gallery(int roundTripMillis) {
        this(roundTripMillis, Duration.ofMillis(250));
    }

    Gallery(int roundTripMillis, Duration rewind) {
        server = TestServer.of(RoomType.named("gallery")
                .tickRate(30)
                .components(
                        Position.class, Facing.class, Bullet.class, Clock.class, Secret.class, Target.class, Gun.class)
                .input(Move.class)
                .lagCompensation(rewind)
                .killCam(Duration.ofSeconds(2))
                .onJoin((world, player) -> {
                    world.set(player, new Position(0));
                    world.set(player, new Gun(0, 0, false));
                })
                .systems(Gallery::move, Gallery::shoot)
                .build());
        ann = server.player("ann")
                .network(Network.ofRoundTrip(Duration.ofMillis(roundTripMillis)).withJitter(Duration.ofMillis(20)))
                .join("gallery");
        room = ann.client();
        world = ann.room().world();
        target = world.spawn(new Target(), new Position(0), new Facing(0));
    }

    static Position walk(Position at, Move move, double dt) {
        return new Position(at.x() + move.dx() * SPEED * dt);
    }

    /** Turns the netcode on, and lets it settle. */
    Gallery predicting() {
        room.predict(Position.class, Move.class, (at, move, context) -> walk(at, move, context.dt()))
                .with(Player.class)
                .teleportBeyond(200);
        room.interpolate(Position.class).teleportBeyond(50);
        room.interpolate(Facing.class).angles("angle");
        play(4);
        return this;
    }

    EntityView nextFrame() {
        server.advance(Duration.ofNanos((long) (FRAME * 1e9)));
        return room.frame();
    }

    List<EntityView> play(double seconds) {
        return Stream.generate(this::nextFrame)
                .limit(Math.round(seconds / FRAME))
                .toList();
    }

    static double x(EntityView view, Entity entity) {
        return view.get(entity, Position.class).x();
    }

    /** How far an entity moves from each frame to the next. */
    static List<Double> strides(List<EntityView> frames, Entity entity) {
        return IntStream.range(1, frames.size())
                .mapToObj(i -> x(frames.get(i), entity) - x(frames.get(i - 1), entity))
                .toList();
    }

    private static void move(World world) {
        world.setSingleton(new Clock(world.tick()));
        world.query(Position.class, Move.class)
                .forEach((entity, at, move) -> world.set(entity, walk(at, move, world.dt())));
        world.query(Position.class, Facing.class).with(Target.class).forEach((entity, at, facing) -> {
            world.set(entity, new Position(at.x() + SPEED * world.dt()));
            world.set(entity, new Facing((float) Math.IEEEremainder(facing.angle() + 0.2, 2 * Math.PI)));
        });
        world.query(Position.class, Bullet.class).forEach((entity, at, bullet) -> {
            world.set(entity, new Position(at.x() + BULLET_SPEED * world.dt()));
            if (world.tick() - bullet.born() >= 30) {
                world.destroy(entity);
            }
        });
    }

    private static void shoot(World world) {
        world.query(Gun.class, Move.class).forEach((player, gun, move) -> {
            if (move.shot() > gun.lastShot() && !gun.jammed()) {
                EntityView seen = world.asSeenBy(player);
                boolean hit = seen.query(Target.class).entities().stream()
                        .anyMatch(target -> Math.abs(x(seen, target) - move.aim()) <= TARGET_RADIUS);
                world.set(player, new Gun(move.shot(), gun.hits() + (hit ? 1 : 0), false));
                world.spawnFor(player, new Bullet(move.shot(), world.tick()), world.get(player, Position.class));
            }
        });
    }
}
