package io.tickwire.recording;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomType;
import io.tickwire.game.Rules;
import io.tickwire.game.Team;
import io.tickwire.game.Timer;
import io.tickwire.game.World;
import io.tickwire.math.Dice;
import io.tickwire.math.Fixed;
import io.tickwire.math.Vec;
import io.tickwire.netcode.LockstepSimulation;
import io.tickwire.schema.Replicated;
import io.tickwire.simulation.Op;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A lockstep game whose world depends on all that Tickwire computes for one: operations, built-in components, AFK,
 * timers, effects, the hierarchy, dice and fixed point. A fixture was recorded from it, so it must not change.
 */
final class Sampler {
    static final int FRAMES = 40;

    enum Side {
        LEFT,
        RIGHT
    }

    record Push(int by, boolean hard) {}

    @Replicated
    record Ball(Vec at, Fixed spin, Side side, Optional<Entity> owner, Map<String, Integer> scores) {}

    @Replicated
    record Trail(String hooks, List<Integer> rolls, Optional<Timer> alarm) {}

    record Note(String text) {}

    private Sampler() {}

    static RoomType game() {
        return RoomType.named("sampler")
                .lockstep()
                .tickRate(10)
                .property("pitch", "grass")
                .components(Ball.class, Trail.class)
                .input(Push.class)
                .afk(Duration.ofSeconds(1), Duration.ofSeconds(1))
                .effectBudget(2)
                .effect(Note.class, (world, note) -> note(world, note.text()))
                .onCreate(world -> world.setSingleton(new Trail(world.property("pitch"), List.of(), Optional.empty())))
                .onJoin(Sampler::join)
                .onDrop((world, player) -> note(world, "drop"))
                .onResume((world, player) -> note(world, "resume"))
                .onLeave((world, player, reason) -> note(world, reason.code()))
                .onEmpty(world -> note(world, "empty"))
                .onClose((world, reason) -> note(world, reason.message()))
                .systems(Sampler::roll, Sampler::plan)
                .build();
    }

    /** Plays a match that has every kind of operation. */
    static Path record(Path file) {
        RoomType game = game();
        Rules rules = game.rules();
        RecordingHeader header = RecordingHeader.of("r1", game, Map.of("pitch", "ice"), 7, Instant.EPOCH);
        LockstepSimulation stepper =
                new LockstepSimulation(rules.logic(), rules.catalog().shapes(), header.properties(), 7, Entity.WORLD);
        Recorder recorder = new Recorder("sampler", header, rules, () -> Files.newOutputStream(file), Long.MAX_VALUE);
        recorder.tick(0, stepper.world().snapshot(), List.of());
        for (int frame = 1; frame <= FRAMES; frame++) {
            List<Op> ops = new ArrayList<>(frame == 1 ? List.of(new Op.Create()) : List.of());
            ops.add(new Op.Start());
            ops.addAll(script(frame, stepper.world().players()));
            ops.add(new Op.Run());
            recorder.tick(frame, stepper.step(ops).world(), ops);
        }
        recorder.end(new Reason(Reason.FINISHED, "Full time"));
        recorder.write(true);
        return file;
    }

    private static List<Op> script(int frame, List<Entity> players) {
        return switch (frame) {
            case 1 -> List.of(new Op.Join("Ann"), new Op.Join("Bj\u00f6rn"));
            case 3, 9 -> List.of(new Op.Input(players.get(0), new Push(frame, true)));
            case 5 -> List.of(new Op.Drop(players.get(0)));
            case 7 -> List.of(new Op.Resume(players.get(0)));
            case 11 -> List.of(new Op.Release(players.get(0)));
            case 30, 34 -> List.of(new Op.Leave(players.get(0), new Reason(Reason.LEFT, "Bye")));
            case 35 -> List.of(new Op.Empty());
            case 38 -> List.of(new Op.Close(new Reason(Reason.FINISHED, "close")));
            default -> List.of();
        };
    }

    /** Each player rides on the last one's ball, which goes when its owner leaves. */
    private static void join(World world, Entity player) {
        world.query(Ball.class).first().ifPresent(ball -> world.attach(player, ball));
        world.set(player, new Team(world.players().size()));
        world.attach(world.spawn(ball()), world.spawnFor(player, ball()));
    }

    private static void roll(World world) {
        world.query(Ball.class).forEach((entity, ball) -> {
            Fixed angle = new Fixed((int) world.random().nextLong());
            Vec step = Vec.atAngle(angle).times(Fixed.of(7, 3)).minus(ball.at().normalized());
            Fixed spin = step.angle()
                    .plus(step.length().sqrt())
                    .minus(step.dot(ball.at()).abs().dividedBy(Fixed.PI))
                    .plus(angle.times(angle).negated().dividedBy(Fixed.MAX));
            Side side = spin.floor() < 0 ? Side.LEFT : Side.RIGHT;
            int team = world.team(entity).map(Team::id).orElse(0);
            Map<String, Integer> scores =
                    Map.of("team", team, "children", world.children(entity).size());
            world.set(entity, new Ball(ball.at().plus(step), spin, side, world.owner(entity), scores));
        });
    }

    private static void plan(World world) {
        Dice dice = world.random();
        Trail trail = world.singleton(Trail.class);
        List<Integer> rolls = dice.shuffled(List.of(1, 2, dice.nextInt(1000), (int) (dice.nextDouble() * 1024)));
        if (world.tick() % 4 == 0) {
            trail.alarm().ifPresent(world::cancel);
        }
        Timer alarm = world.after(Duration.ofMillis(dice.nextInt(700)), new Note("t"));
        world.setSingleton(new Trail(trail.hooks(), rolls, Optional.of(alarm)));
        if (world.tick() % 13 == 0) {
            world.defer(new Note("a"));
            world.deferSpawn(ball());
            world.defer(new Note("b"));
            world.markActive(world.players().stream().findFirst().orElse(Entity.WORLD));
        }
    }

    private static void note(World world, String text) {
        Trail trail = world.singleton(Trail.class);
        world.setSingleton(new Trail(trail.hooks() + " " + text, trail.rolls(), trail.alarm()));
    }

    private static Ball ball() {
        return new Ball(Vec.of(1, -2), Fixed.ZERO, Side.LEFT, Optional.empty(), Map.of());
    }
}
