package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tickwire.client.JoinedRoom;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.ServerMessage.Diff;
import io.tickwire.protocol.ServerMessage.FullState;
import io.tickwire.replication.Props.Bang;
import io.tickwire.replication.Props.Label;
import io.tickwire.replication.Props.Position;
import io.tickwire.replication.replica.Replica;
import io.tickwire.schema.Packer;
import io.tickwire.schema.codec.Codec;
import io.tickwire.testkit.Network;
import io.tickwire.testkit.TestPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a client does with messages that are wrong. */
class RepairTest {
    private static final int LABEL = Codec.of(Label.class).type().id();
    private static final int POSITION = Codec.of(Position.class).type().id();

    private final Stage stage = new Stage(Props.openGame());
    private final World world = stage.world;

    // Their ids are 1, 2 and 3.
    private final Entity parent = world.spawn(new Label("parent"));
    private final Entity child = world.spawn(new Position(0, 0));
    private final TestPlayer ann = attachAndJoin();

    private TestPlayer attachAndJoin() {
        world.attach(child, parent);
        return stage.join("ann");
    }

    /** Each holds a good change to the label too, where it can, to show that no part is applied. */
    static Stream<Arguments> badChanges() {
        List<Object> none = List.of();
        List<Object> good = List.of(LABEL, -3, 1, "applied");
        return Stream.of(
                arguments("no links", none),
                arguments("it exists", List.of(List.of(-1, 1, 0), good)),
                arguments("it is unknown", List.of(List.of(-2, 9, 0), good)),
                arguments("it is unknown", List.of(List.of(-3, 9), good)),
                arguments("it is unknown", List.of(none, good, List.of(POSITION, -1, 9, 0, 0))),
                arguments("it is unknown", List.of(List.of(-3, 2), good, List.of(POSITION, -2, 2))),
                arguments("no such operation", List.of(List.of(-3, 0), good)),
                arguments("no such operation", List.of(List.of(-5, 1, 0), good)),
                arguments("no operation", List.of(List.of(9, 0), good)),
                arguments("named twice", List.of(List.of(-1, 9, 0, 0, 0), good)),
                arguments("is outside", List.of(List.of(-1, 1L << 53, 0), good)),
                arguments("ancestor is missing", List.of(List.of(-1, 9, 8), good)),
                arguments("ancestor is missing", List.of(List.of(-2, 2, 3, -3, 1), good)),
                arguments("cycle", List.of(List.of(-2, 1, 2), good)),
                arguments("cycle", List.of(List.of(-1, 9, 9), good)),
                arguments("leaves children", List.of(List.of(-3, 1))),
                arguments("unknown or repeated", List.of(none, good, List.of(7, -1, 1))),
                arguments("unknown or repeated", List.of(none, good, good)),
                arguments("there already", List.of(none, good, List.of(POSITION, -1, 2, 0, 0))),
                arguments("not there", List.of(none, good, List.of(POSITION, -3, 1, 5))),
                arguments("not there", List.of(none, good, List.of(POSITION, -2, 1))),
                arguments("field that it does not have", List.of(none, good, List.of(POSITION, -6, 2, 5))),
                arguments("Position.y: expected an integer", List.of(none, good, List.of(POSITION, -1, 1, 0, "text"))),
                arguments("cut short", List.of(none, good, List.of(POSITION, -1, 1, 0))));
    }

    @ParameterizedTest
    @MethodSource("badChanges")
    void aRefusedDiffLeavesTheReplicaUntouchedAndIsRepaired(String reason, List<Object> changes) {
        byte[] bad = new Packer().tree(changes).toBytes();
        Replica bare = bareReplica();
        int checksum = bare.checksum();
        assertThat(bare.accept(new Diff(bare.revision(), bare.revision() + 1, 0, bad)))
                .isInstanceOfSatisfying(
                        Replica.Outcome.OutOfStep.class,
                        outcome -> assertThat(outcome.detail()).contains(reason));
        assertThat(bare.checksum()).isEqualTo(checksum);

        Props.rewrite(ann, Diff.class, diff -> new Diff(diff.source(), diff.target(), diff.tick(), bad));
        assertNextDiffIsRefusedAndRepaired();
    }

    @Test
    void aDiffFromAnotherRevisionIsRefused() {
        Props.rewrite(ann, Diff.class, diff -> new Diff(diff.source() - 1, diff.target(), diff.tick(), diff.changes()));
        assertNextDiffIsRefusedAndRepaired();
    }

    @Test
    void anUnreadableBodyIsRefused() {
        ann.tamper(
                body -> List.of(ServerMessage.decode(body).get(0) instanceof Diff ? new byte[] {(byte) 0xc1} : body));
        assertNextDiffIsRefusedAndRepaired();
    }

    @Test
    void aRepeatedDiffIsIgnored() {
        ann.tamper(body -> List.of(body, body));
        world.set(child, new Position(1, 1));
        stage.tick();

        stage.assertFollows(ann);
    }

    @Test
    void diffsWithNoBaselineAskOnce() {
        Replica replica = new Replica(Props.openGame().build().rules().catalog().schema());
        byte[] nothing = new Packer().array(1).array(0).toBytes();

        assertThat(replica.accept(new Diff(0, 1, 0, nothing))).isInstanceOf(Replica.Outcome.OutOfStep.class);
        assertThat(replica.accept(new Diff(1, 2, 0, nothing))).isInstanceOf(Replica.Outcome.Ignored.class);
    }

    @Test
    void eachEpisodeAsksOnceHoweverManyDiffsAreUnderWay() {
        ann.network(Network.ofRoundTrip(Duration.ofSeconds(1)));
        for (int episode = 1; episode <= 2; episode++) {
            AtomicBoolean lost = new AtomicBoolean();
            ann.tamper(body -> lost.getAndSet(true) ? List.of(body) : List.of());
            for (int tick = 0; tick < 30; tick++) {
                world.set(child, new Position(episode, tick));
                stage.tick();
            }
            stage.pass(1);

            assertThat(ann.client().stats().resyncs()).isEqualTo(episode);
            stage.assertEqual(ann);
        }
    }

    @Test
    void aBadFullStateIsNotSwappedInAndIsAskedForAgain() {
        Object before = Oracle.contents(ann.world());
        loseADiff();
        Props.rewrite(ann, FullState.class, RepairTest::spoil);
        stage.tick();
        assertThat(Oracle.contents(ann.world())).isEqualTo(before);
        ann.tamper(List::of);
        stage.tick();

        assertThat(ann.client().stats().resyncs()).isEqualTo(2);
        stage.assertEqual(ann);
    }

    @Test
    void aSecondBadFullStateEndsInAnError() {
        loseADiff();
        Props.rewrite(ann, FullState.class, RepairTest::spoil);
        stage.pass(30);

        Reason reason = ann.client().closeReason().orElseThrow();
        assertThat(reason.code()).isEqualTo(Reason.INCOMPATIBLE);
        assertThat(reason.message()).contains("Two FullStates", "checksum");
        assertThat(ann.client().stats().resyncs()).isEqualTo(2);
    }

    @Test
    void aLostFullStateIsAskedForAgain() {
        loseADiff();
        ann.tamper(body -> List.of());
        stage.tick();
        ann.tamper(List::of);
        stage.pass(12);

        stage.assertEqual(ann);
    }

    @Test
    void aWrongValueThatPassesEveryCheckIsCaughtByTheChecksumAndCounted() {
        byte[] wrong = new Packer()
                .tree(List.of(List.of(), List.of(LABEL, -3, 1, "wrong")))
                .toBytes();
        Props.rewrite(ann, Diff.class, diff -> new Diff(diff.source(), diff.target(), diff.tick(), wrong));
        world.set(parent, new Label("right"));
        stage.tick();
        assertThat(ann.world().get(parent, Label.class)).isEqualTo(new Label("wrong"));
        stage.pass(6);

        assertThat(ann.client().stats().checksumFailures()).isOne();
        stage.assertEqual(ann);
    }

    @Test
    void anEventThatComesOutOfStepWaitsForItsState() {
        List<Label> seen = new ArrayList<>();
        ann.client().onEvent(Bang.class, (entity, bang) -> seen.add(ann.world().get(parent, Label.class)));
        Props.rewrite(ann, Diff.class, diff -> new Diff(0, diff.target(), diff.tick(), diff.changes()));
        world.set(parent, new Label("changed"));
        world.emit(new Bang(""));
        stage.room.tick(2);

        assertThat(seen).containsExactly(new Label("changed"));
    }

    private void assertNextDiffIsRefusedAndRepaired() {
        Object before = Oracle.contents(ann.world());
        long revision = ann.client().revision();
        List<String> calls = Props.callbacks(ann, Label.class);
        world.set(parent, new Label("changed"));
        stage.tick();

        assertThat(ann.client().state()).isEqualTo(JoinedRoom.State.RESYNCING);
        assertThat(Oracle.contents(ann.world())).isEqualTo(before);
        assertThat(ann.client().revision()).isEqualTo(revision);
        assertThat(calls).isEmpty();
        stage.tick();
        assertThat(ann.client().stats().resyncs()).isOne();
        stage.assertEqual(ann);
    }

    /** A replica with no client around it, which says why it refuses. */
    private Replica bareReplica() {
        List<ServerMessage> sent = Props.tap(stage.server.player("watcher"));
        stage.spectate("watcher");
        Replica replica = new Replica(((ServerMessage.Welcome) sent.get(0)).schema());
        replica.accept((FullState) sent.get(1));
        return replica;
    }

    /** Afterwards the client has asked for a FullState, which the next tick sends. */
    private void loseADiff() {
        ann.tamper(body -> List.of());
        world.set(parent, new Label("lost"));
        stage.tick();
        ann.tamper(List::of);
        world.set(parent, new Label("after the gap"));
        stage.tick();
    }

    private static FullState spoil(FullState state) {
        return new FullState(state.revision(), state.tick(), state.checksum() + 1, state.changes());
    }
}
