package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.netcode.Frame;
import io.tickwire.netcode.FrameLog;
import io.tickwire.netcode.LockstepSimulation;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.LockstepMessage.Baseline;
import io.tickwire.protocol.LockstepMessage.Confirmed;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.recording.TickSink;
import io.tickwire.schema.Packer;
import io.tickwire.simulation.Op;
import io.tickwire.testkit.RawClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LockstepRoomTest {
    private Rink rink = new Rink(rules -> rules);

    private void assertInStep(RawClient client) {
        assertThat(rink.follow(client).lastKey()).isEqualTo(rink.world.tick());
        assertThat(rink.serverChecksums()).containsAllEntriesOf(rink.follow(client));
    }

    @Test
    void aJoinerGetsABaselineAndThenAFrameAndATickForEachTickAndNoEvents() {
        RawClient ann = rink.join("ann");
        rink.room.tick(20);

        List<String> kinds = ann.messages(ServerMessage.class).stream()
                .map(message -> message.getClass().getSimpleName())
                .toList();
        assertThat(String.join(" ", kinds)).isEqualTo("Welcome Baseline Tick" + " Confirmed Tick".repeat(20));
        assertThat(Track.last(ann, ServerMessage.Welcome.class).lockstep())
                .hasValue(rink.type.rules().catalog().fingerprint());
        assertThat(rink.world.query(Identity.class).entities()).isEmpty();
        assertInStep(ann);
    }

    @Test
    void everyClientReachesTheServersChecksumsThroughRandomComingsAndGoings() {
        for (int seed = 0; seed < 5; seed++) {
            rink = new Rink(rules -> rules.reconnectWindow(Duration.ofMillis(400)));
            Random random = new Random(seed);
            RawClient steady = rink.join("steady");
            List<RawClient> all = new ArrayList<>();
            for (int turn = 0; turn < 400; turn++) {
                String name = "p" + random.nextInt(4);
                RawClient some = all.isEmpty() ? null : all.get(Math.max(0, all.size() - 1 - random.nextInt(3)));
                switch (some == null || some.closed ? 0 : random.nextInt(12)) {
                    case 0 -> all.add(RawClient.joining(rink.server, name, rink.room.id()));
                    case 1 -> some.hangUp();
                    case 2 -> some.leave();
                    case 3 -> rink.control.kick(name, "out").cancel(false);
                    case 4 -> rink.control.pause().cancel(false);
                    case 5 -> rink.control.step().cancel(false);
                    case 6, 7 -> rink.control.resume().cancel(false);
                    default -> Rink.stamp(some, random.nextInt(9), rink.world.tick() + random.nextInt(3));
                }
                rink.server.advance(Duration.ofMillis(random.nextInt(60)));
            }
            rink.await(rink.control.close(new Reason(Reason.CLOSED, "over")));

            assertInStep(steady);
            all.forEach(client -> assertThat(rink.serverChecksums()).containsAllEntriesOf(rink.follow(client)));
            assertThat(rink.frames(steady).stream()
                            .flatMap(frame -> frame.ops().stream())
                            .map(op -> op.getClass().getSimpleName()))
                    .contains("Join", "Input", "Drop", "Resume", "Release", "Leave", "Close");
        }
    }

    @Test
    void aMissingInputIsRepeatedAndListedAsGuessedAndOnlyAChangeIsAnOperation() {
        RawClient ann = rink.join("ann");
        Entity player = Track.entity(ann);
        long now = rink.world.tick();
        Rink.stamp(ann, 2, now + 1);
        Rink.stamp(ann, 2, now + 2);
        rink.room.tick(3);

        List<Op> idle = List.of(new Op.Start(), new Op.Run());
        assertThat(rink.frames(ann))
                .containsExactly(
                        new Frame(
                                now + 1,
                                List.of(new Op.Start(), new Op.Input(player, new Rink.Push(2)), new Op.Run()),
                                List.of()),
                        new Frame(now + 2, idle, List.of()),
                        new Frame(now + 3, idle, List.of(player)));
        assertThat(rink.world.get(player, Rink.Skater.class).at().x()).isEqualTo(6);
    }

    @Test
    void inputsOutOfBoundsOrTooFarAheadOrFromASpectatorAreRefused() {
        RawClient ann = rink.join("ann");
        RawClient eve = rink.join("eve", "role", "spectator");
        Rink.stamp(ann, 10, rink.world.tick() + 1);
        Rink.stamp(ann, 1, rink.world.tick() + 100);
        Rink.stamp(eve, 1, rink.world.tick() + 1);
        rink.room.tick(110);

        assertThat(rink.tally.refused).containsExactly("invalid", "invalid", "spectator");
        assertThat(rink.frames(ann)).allMatch(frame -> frame.ops().size() == 2);
        assertInStep(eve);
    }

    @Test
    void theRevisionAdvancesWithEveryFrame() {
        long before = rink.room.room().status().revision();
        rink.room.tick(3);
        assertThat(rink.room.room().status().revision()).isEqualTo(before + 3);
    }

    @Test
    void whatAdmitChangesIsUndoneAndARefusedJoinLeavesNothing() {
        rink = new Rink(rules -> rules.admit((world, identity) -> Rink.mark(world, 5))
                .onJoin((world, player) -> {
                    world.log("joining");
                    if (world.players().size() > 2) {
                        throw new Refusal("crowded", "No");
                    }
                }));
        RawClient ann = rink.join("ann");
        rink.join("bob");
        assertThat(rink.join("cy").error()).isEqualTo("crowded: No");

        long tick = rink.world.tick();
        FrameLog.Entry last = rink.log().stream()
                .filter(entry -> entry.tick() == tick)
                .findFirst()
                .orElseThrow();
        assertThat(last.ops()).containsExactly(new Op.Start(), new Op.Run());
        assertThat(last.lines()).containsExactly("tick " + last.tick());
        assertThat(rink.world.singleton(Rink.Trail.class).value()).isZero();
        assertInStep(ann);
    }

    @Test
    void aResyncAndABacklogEachBringANewBaseline() {
        RawClient ann = rink.join("ann");
        ann.post(new ClientMessage.Resync(ClientMessage.Resync.Cause.GAP).encode());
        rink.room.tick(2);
        ann.backlog = 1 << 20;
        rink.room.tick(70);
        ann.backlog = 0;
        rink.room.tick(5);

        assertThat(ann.messages(Baseline.class)).hasSize(3);
        assertThat(rink.tally.resynced).containsExactly("gap", "backlog");
        assertInStep(ann);
    }

    @Test
    void aRoomThatClosesInAPauseStillSendsItsLastFrameBeforeClosed() {
        rink.await(rink.control.pause());
        RawClient ann = RawClient.joining(rink.server, "ann", rink.room.id());
        rink.server.advance(Duration.ofMillis(200));
        assertThat(ann.messages(Confirmed.class)).isEmpty();
        assertThat(rink.await(rink.control.dump(Optional.of("ann")))
                        .entities()
                        .get(0)
                        .components())
                .containsKeys("Skater", "Push", "Activity");
        Reason reason = new Reason(Reason.CLOSED, "over");
        rink.await(rink.control.close(reason));

        assertThat(rink.frames(ann).get(0).ops())
                .containsExactly(new Op.Join("ann"), new Op.Close(reason), new Op.Start());
        assertThat(ann.messages(ServerMessage.class)).last().isInstanceOf(ServerMessage.Closed.class);
        assertInStep(ann);
    }

    @Test
    void anInputWithoutAStampIsNoLongerThanOneWithIt() {
        RawClient ann = rink.join("ann");
        byte[] value = new Packer().tree(List.of("x".repeat(2000))).toBytes();
        ann.post(new ClientMessage.Input(value, 0, 0).encode());
        rink.room.tick(2);

        assertThat(Track.last(ann, ServerMessage.Refused.class).message()).contains("longer than 1024 bytes");
    }

    @Test
    void aTapeThatThrowsIsEndedOnceAndTheRoomGoesOn() {
        RawClient ann = rink.join("ann");
        long failAt = rink.world.tick() + 5;
        List<String> endings = new ArrayList<>();
        TickSink sink = new TickSink() {
            @Override
            public String id() {
                return "t1";
            }

            @Override
            public void tick(long tick, Snapshot world, List<Op> ops) {
                if (tick >= failAt) {
                    throw new IllegalStateException("The disk is full");
                }
            }

            @Override
            public void end(Reason reason) {
                endings.add(reason.message());
                throw new IllegalStateException("The disk is still full");
            }
        };
        assertThat(rink.await(rink.control.record(setup -> sink)).recording()).contains("t1");
        rink.room.tick(10);

        assertThat(endings).containsExactly("The recording failed on the server");
        assertThat(rink.room.room().status().recording()).isEmpty();
        assertInStep(ann);
    }

    @Test
    void aServiceCallThrows() {
        rink = new Rink(
                rules -> rules.onJoin((world, player) -> world.call(() -> 1, (w, one) -> {}, (w, failure) -> {})));
        rink.join("ann");
        assertThat(rink.tally.thrown).singleElement().asString().contains("cannot call a service");
    }

    @Test
    void aTapeStartedInAPauseGetsAWorldAndFramesThatLeadToTheRoomsOwn() {
        LockstepSimulation replay = rink.stepper();
        List<String> calls = new ArrayList<>();
        TickSink sink = new TickSink() {
            @Override
            public String id() {
                return "t1";
            }

            @Override
            public void tick(long tick, Snapshot world, List<Op> ops) {
                if (calls.isEmpty()) {
                    replay.load(rink.image(world));
                }
                replay.step(ops);
                calls.add(tick + " " + rink.image(replay.world()).equals(rink.image(world)));
            }

            @Override
            public void end(Reason reason) {
                calls.add("end");
            }
        };
        long tick = rink.await(rink.control.pause()).tick();
        RawClient.joining(rink.server, "ann", rink.room.id());
        rink.server.advance(Duration.ofMillis(200));
        assertThat(rink.await(rink.control.record(setup -> sink)).recording()).contains("t1");
        rink.await(rink.control.step());

        assertThat(rink.await(rink.control.stopRecording()).recording()).isEmpty();
        assertThat(calls).containsExactly(tick + " true", (tick + 1) + " true", "end");
    }
}
