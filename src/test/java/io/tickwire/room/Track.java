package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Replicated;
import io.tickwire.schema.codec.Codec;
import io.tickwire.testkit.RawClient;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A game for the tests of netcode: players run along a line, and see 10 far. Nothing is sent but by hand. */
final class Track {
    record Run(@Min(-9) @Max(9) int by) {}

    @Replicated
    record Spot(float x, float y) {}

    @Replicated(to = Replicated.To.OWNER)
    record Secret(long value) {}

    final TestServer server;
    final TestRoom room;
    final World world;

    /** Runs in every tick, after the moves. */
    Consumer<World> system = unused -> {};

    Track(UnaryOperator<RoomType.Builder> options) {
        server = TestServer.of(options.apply(RoomType.named("track")
                        .tickRate(30)
                        .components(Spot.class, Secret.class)
                        .input(Run.class)
                        .visibility(Visibility.radius(Spot.class, 10).margin(0))
                        .onJoin((world, player) -> {
                            world.set(player, new Spot(0, 0));
                            world.set(player, new Secret(player.id()));
                        })
                        .systems(Track::move, world -> system.accept(world)))
                .build());
        room = server.open("track");
        world = room.world();
    }

    private static void move(World world) {
        world.query(Run.class, Spot.class)
                .forEach((entity, run, spot) -> world.set(entity, new Spot(spot.x() + run.by(), 0)));
    }

    /** Joins, and follows the ticks. */
    RawClient join(String name) {
        RawClient client = RawClient.joining(server, name, room.id()).post(new ClientMessage.Follow().encode());
        room.tick(1);
        return client;
    }

    /** Runs one tick, with this as one of its systems. */
    void during(Consumer<World> action) {
        Consumer<World> usual = system;
        system = usual.andThen(action);
        room.tick(1);
        system = usual;
    }

    void pause() {
        server.advanceUntil(room.room().control().pause()::isDone);
    }

    float x(RawClient client) {
        return world.get(entity(client), Spot.class).x();
    }

    static Entity entity(RawClient client) {
        return last(client, ServerMessage.Welcome.class).player();
    }

    static void stamp(RawClient client, int by, long tick, long seen) {
        client.post(new ClientMessage.Input(Codec.of(Run.class).encode(new Run(by)), tick, seen).encode());
    }

    static <M extends ServerMessage> M last(RawClient client, Class<M> kind) {
        List<M> all = client.messages(kind);
        return all.get(all.size() - 1);
    }
}
