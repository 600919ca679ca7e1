package io.tickwire.recording;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomType;
import io.tickwire.game.Visibility;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.room.Room;
import io.tickwire.room.WorldDump;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.inbound.ClientEvent;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Replicated;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Small games, and matches of them on tape. The fixtures were recorded from these rules, so they must not change. */
public final class Matches {
    record Push(int by) {}

    @Replicated
    record Spot(@Precision(0.25) float x) {}

    @Replicated(to = Replicated.To.OWNER)
    record Hand(String card) {}

    record Secret(int value) {}

    @Replicated
    record Runner(int at, Optional<Entity> rival, List<Integer> rolls) {}

    record Rest(Entity runner) {}

    private Matches() {}

    static RoomType meadow() {
        return RoomType.named("meadow")
                .tickRate(10)
                .components(Spot.class, Hand.class, Secret.class)
                .input(Push.class)
                .visibility(Visibility.owner(Hand.class))
                .onJoin((world, player) -> world.attach(world.spawnFor(player, new Hand("ace"), new Secret(7)), player))
                .systems(world -> {
                    // The last third of every three seconds is quiet.
                    if (world.tick() % 30 < 20) {
                        world.setSingleton(new Spot(world.tick()));
                        world.query(Spot.class)
                                .forEach((entity, spot) -> world.set(entity, new Spot(spot.x() + 0.25f)));
                        world.spawn(new Spot(world.random().nextInt(9)));
                        world.query(Spot.class).entities().stream()
                                .skip(3)
                                .limit(world.random().nextInt(3))
                                .forEach(world::destroy);
                    }
                })
                .build();
    }

    static RoomType.Builder race() {
        return RoomType.named("race")
                .lockstep()
                .tickRate(10)
                .components(Runner.class)
                .input(Push.class)
                .onJoin((world, player) -> world.set(player, new Runner(0, Optional.of(player), List.of())))
                .effect(Rest.class, (world, rest) -> world.destroy(rest.runner()))
                .systems(world -> {
                    world.query(Runner.class).forEach((entity, runner) -> {
                        int roll = world.random().nextInt(6);
                        int push = world.find(entity, Push.class).map(Push::by).orElse(0);
                        world.set(entity, new Runner(runner.at() + roll + push, runner.rival(), List.of(roll)));
                    });
                    if (world.tick() % 7 == 0) {
                        Entity pacer = world.spawn(new Runner(0, Optional.empty(), List.of()));
                        world.after(Duration.ofSeconds(1), new Rest(pacer));
                    }
                });
    }

    /** Gives the room a recorder, which starts with its next tick. */
    static Recorder tape(Room room, Archive.Target target, long maxBytes) {
        RoomSetup setup = room.setup();
        RecordingHeader header = RecordingHeader.of(
                setup.id(), setup.type(), setup.properties(), setup.seed(), Instant.parse("2026-01-01T00:00:00Z"));
        Recorder recorder = new Recorder("test", header, setup.type().rules(), target, maxBytes);
        room.control().record(same -> recorder).isDone();
        return recorder;
    }

    /** Records a room from its tick 1 on, while a player joins, steers and is kicked. Returns the room's own dumps. */
    public static NavigableMap<Long, WorldDump> record(RoomType game, int ticks, Path file) {
        TestServer server = TestServer.of(game);
        TestRoom room = server.open(game.name());
        Recorder recorder = tape(room.room(), () -> Files.newOutputStream(file), Long.MAX_VALUE);
        Seat seat = new Seat(room.room());
        NavigableMap<Long, WorldDump> dumps = new TreeMap<>();
        for (int tick = 0; tick < ticks; tick++) {
            seat.act(tick, game);
            CompletableFuture<WorldDump> dump = room.room().control().dump(Optional.empty());
            server.advanceUntil(dump::isDone);
            dumps.put(dump.join().status().tick(), dump.join());
            recorder.write(false);
        }
        recorder.end(new Reason(Reason.CLOSED, "The match is over"));
        recorder.write(false);
        return dumps;
    }

    /** A player with no client, so that it serves for both kinds of room. */
    record Seat(Room room) implements ClientLink {
        void join() {
            room.post(new ClientEvent.Join(this, new Identity("ann", "Ann"), false, OptionalLong.empty()), 0);
        }

        void act(int tick, RoomType game) {
            if (tick == 3) {
                join();
            } else if (tick == 100) {
                room.control().kick("ann", "Bye").isDone();
            } else if (tick % 9 == 8 && tick < 100 && game.name().equals("race")) {
                byte[] push = game.rules().catalog().codec(Push.class).encode(new Push(tick));
                room.post(
                        new ClientEvent.Message(
                                this,
                                new ClientMessage.Input(push, room.status().tick() + 2, 0)),
                        0);
            }
        }

        @Override
        public void accept() {}

        @Override
        public void fail(Reason reason) {}

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public boolean isIdle() {
            return true;
        }

        @Override
        public void send(List<byte[]> body) {}

        @Override
        public void finish() {}
    }
}
