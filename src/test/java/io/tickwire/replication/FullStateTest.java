package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Connection;
import io.tickwire.game.RatedQueue;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.ServerMessage.Checksum;
import io.tickwire.protocol.ServerMessage.Diff;
import io.tickwire.protocol.ServerMessage.FullState;
import io.tickwire.replication.Props.Bang;
import io.tickwire.replication.Props.Label;
import io.tickwire.replication.Props.Position;
import io.tickwire.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Joining, resyncing and falling behind. */
class FullStateTest {
    private final Stage stage = new Stage(Props.privateGame().systems(FullStateTest::drift));
    private final World world = stage.world;

    private static void drift(World world) {
        world.query(Position.class).forEach((entity, at) -> world.set(entity, new Position(at.x() + 1, 0)));
    }

    @Test
    void aJoinerGetsNoDiffThenThisTicksStateThenDiffsWithoutAGap() {
        world.spawn(new Position(0, 0));
        List<ServerMessage> sent = Props.tap(stage.server.player("ann"));
        TestPlayer ann = stage.join("ann");
        stage.assertFollows(ann);
        stage.room.tick(5);

        assertThat(sent.get(0)).isInstanceOf(ServerMessage.Welcome.class);
        long revision = ((FullState) sent.get(1)).revision();
        for (Diff diff : Props.only(Diff.class, sent)) {
            assertThat(diff.source()).isEqualTo(revision);
            revision = diff.target();
        }
        assertThat(sent).hasSize(7);
        assertThat(revision).isEqualTo(stage.revision());
    }

    @Test
    void aQuietRoomSendsOneChecksumAndThenNothing() {
        TestPlayer ann = stage.join("ann");
        List<ServerMessage> sent = Props.tap(ann);
        long revision = stage.revision();
        stage.pass(60);

        assertThat(sent).singleElement().isInstanceOf(Checksum.class);
        assertThat(stage.revision()).isEqualTo(revision);
    }

    @Test
    void aHundredJoinersInOneTickCostOneEncoding() {
        for (RoomType.Builder game : List.of(Props.openGame(), Props.privateGame())) {
            Stage crowded = new Stage(game.maxPlayers(100).queue(RatedQueue.of(100)));
            List<TestPlayer> crowd = IntStream.range(0, 100)
                    .mapToObj(i -> crowded.server.player("p" + i))
                    .toList();
            // Queueing, unlike joining, lets no time pass.
            crowd.forEach(player -> player.queue("game"));
            crowded.server.advanceUntil(() -> crowd.stream().allMatch(TestPlayer::isInRoom));

            assertThat(crowd).allMatch(player -> player.world().size() == 100);
            assertThat(crowded.server.parts().cache().stats().missCount()).isOne();
        }
    }

    @Test
    void resyncsInATightLoopAreRateLimited() {
        world.spawn(new Position(0, 0));
        TestPlayer ann = stage.join("ann");
        TestPlayer bob = stage.join("bob");
        Props.rewrite(ann, Diff.class, diff -> new Diff(0, diff.target(), diff.tick(), diff.changes()));
        long before = stage.server.parts().cache().stats().requestCount();
        stage.pass(20);

        // A burst of four, then one a second.
        assertThat(stage.server.parts().cache().stats().requestCount() - before).isBetween(15L, 24L);
        stage.assertFollows(bob);
    }

    @Test
    void aShortStallIsMadeUpWithDiffs() {
        world.spawn(new Position(0, 0));
        TestPlayer ann = stage.join("ann");
        List<ServerMessage> sent = Props.tap(ann);
        ann.stall(true);
        stage.pass(1);
        ann.stall(false);
        stage.tick();

        assertThat(Props.only(FullState.class, sent)).isEmpty();
        stage.assertFollows(ann);
    }

    @Test
    void aBacklogIsReplacedByAFullStateAndItsEventsAreKept() {
        Entity mover = world.spawn(new Position(0, 0));
        TestPlayer ann = stage.join("ann");
        List<ServerMessage> sent = Props.tap(ann);
        List<Bang> emitted = new ArrayList<>();
        ann.client()
                .onEvent(
                        Bang.class,
                        (entity, bang) -> assertThat(
                                        ann.world().get(mover, Position.class).x())
                                .isGreaterThan(Float.parseFloat(bang.text())));
        ann.stall(true);
        // Longer than a backlog is kept, but not so long that the client dials again.
        for (int tick = 0; tick < 4 * Props.TICK_RATE; tick++) {
            emitted.add(new Bang(String.valueOf(world.get(mover, Position.class).x())));
            world.emit(emitted.get(tick));
            stage.tick();
        }
        ann.stall(false);
        stage.room.tick(2);

        assertThat(Props.only(FullState.class, sent)).hasSize(1);
        assertThat(Props.only(Diff.class, sent)).hasSizeLessThan(5);
        assertThat(ann.events(Bang.class)).isEqualTo(emitted);
        stage.assertFollows(ann);
    }

    @Test
    void aBacklogIsAlsoBoundedInBytes() {
        TestPlayer ann = stage.join("ann");
        List<ServerMessage> sent = Props.tap(ann);
        ann.stall(true);
        for (int tick = 0; tick < 8; tick++) {
            world.setSingleton(new Label(String.valueOf(tick).repeat(400_000)));
            stage.tick();
        }
        ann.stall(false);
        stage.room.tick(2);

        assertThat(Props.only(FullState.class, sent)).hasSize(1);
        stage.assertFollows(ann);
    }

    @Test
    void aClientWhoseEventsPileUpIsCutOffAndResumes() {
        TestPlayer ann = stage.join("ann");
        ann.stall(true);
        for (int tick = 0; tick < 15; tick++) {
            world.emit(new Bang("x".repeat(500_000)));
            stage.tick();
        }
        assertThat(world.get(ann.entity(), Connection.class).connected()).isFalse();
        ann.stall(false);
        stage.pass(2);

        assertThat(ann.client().stats().reconnects()).isOne();
        stage.assertEqual(ann);
    }
}
