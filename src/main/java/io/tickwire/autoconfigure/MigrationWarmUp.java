package io.tickwire.autoconfigure;

import io.tickwire.cluster.Node;
import io.tickwire.game.RoomType;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Replicated;
import io.tickwire.server.directory.RoomOwnership;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import io.tickwire.testkit.VirtualNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Moves a toy room between two virtual nodes before this one joins a cluster. In a deploy every heir has just started,
 * and without this the first players to arrive wait most of a second for its classes to load.
 */
final class MigrationWarmUp {
    private static final int MOVES = 10;
    private static final int PROPS = 100;

    @Replicated
    record Prop(@Precision(0.01) float x, int count) {}

    record Nudge(int dx) {}

    private MigrationWarmUp() {}

    static void run() {
        RoomType toy = RoomType.named("rehearsal")
                .components(Prop.class)
                .input(Nudge.class)
                .onCreate(world -> IntStream.range(0, PROPS).forEach(i -> world.spawn(new Prop(0, i))))
                .systems(world -> world.query(Prop.class)
                        .forEach((entity, prop) -> world.set(entity, new Prop(prop.x + 1, prop.count))))
                .build();
        TestServer stage = TestServer.clustered(toy);
        TestPlayer player = stage.player("understudy").join(toy.name());
        stage.start(new VirtualNode.Plan(List.of(toy), stage.store(), MOVES));
        for (int move = 0; move < MOVES; move++) {
            RoomOwnership owner = stage.nodes().get(move % 2).parts().ownership();
            CompletableFuture<Node> moved = owner.move(player.room().room(), Optional.empty());
            stage.advanceUntil(moved::isDone);
            moved.join();
            player.input(new Nudge(move));
            stage.advance(Duration.ofMillis(100));
        }
    }
}
