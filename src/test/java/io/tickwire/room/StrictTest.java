package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.Durability;
import io.tickwire.game.InputState;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomState;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.room.checkpoint.PendingCommit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StrictTest {
    private final List<Long> ticksRun = new ArrayList<>();
    private final Bank bank =
            new Bank(Bank.game().durability(Durability.STRICT).systems(world -> ticksRun.add(world.tick())));
    private final FakeLink ann = bank.join("ann");
    private final FakeLink bob = bank.join("bob");

    private void commit() {
        bank.sink.commit.complete(null);
        bank.tick(1);
    }

    @Test
    void nothingOfACommandIsSeenOrStartedBeforeItIsCommitted() {
        ann.received.clear();
        bob.received.clear();
        ann.command(1, new Bank.Pay(5));
        bank.tick(30);
        assertThat(ann.received).isEmpty();
        assertThat(bob.received).isEmpty();
        assertThat(bank.calls).isEmpty();

        commit();

        assertThat(ann.answers()).containsExactly("1 5");
        assertThat(ann.received(ServerMessage.Diff.class)).hasSize(1);
        assertThat(bob.received(ServerMessage.Event.class)).hasSize(1);
        assertThat(bank.calls).hasSize(1);
    }

    @Test
    void roomTimeKeepsItsRateWhileEveryTickWaitsForASlowCommit() {
        for (int sequence = 1; sequence <= 10; sequence++) {
            ann.command(sequence, new Bank.Pay(1));
            bank.sink.commit.complete(null);
            bank.tick(4);
        }
        commit();

        assertThat(bank.coins(ann)).isEqualTo(10);
        assertThat(ticksRun).isEqualTo(LongStream.rangeClosed(1, 43).boxed().toList());
    }

    @Test
    void aTickThatIsMadeUpForGetsItsInput() {
        ann.command(1, new Bank.Pay(1));
        bank.tick(2);
        bob.input(new Bank.Walk(3), 4);
        commit();
        assertThat(bank.world.get(bob.welcome().player(), InputState.class).changedAt())
                .isEqualTo(4);
    }

    @Test
    void aFailedCommitUndoesItsCommandsAndNothingElse() {
        ann.command(1, new Bank.Pay(5));
        bank.tick(1);
        commit();
        ann.command(1, new Bank.Pay(5));
        ann.command(2, new Bank.Pay(2));
        ann.command(3, new Bank.Order("close"));
        bob.input(new Bank.Walk(3), 0);
        bank.tick(1).sink.commit.completeExceptionally(new Refusal(Code.STORAGE_UNAVAILABLE, "Down"));
        bank.tick(1);

        assertThat(ann.answers()).containsExactly("1 5", "1 5", "2 storage-unavailable", "3 storage-unavailable");
        assertThat(bank.coins(ann)).isEqualTo(5);
        assertThat(bob.received(ServerMessage.Event.class)).hasSize(1);
        assertThat(bank.calls).hasSize(1);
        assertThat(bank.room.status().state()).isEqualTo(RoomState.ACTIVE);
        assertThat(bank.world.get(bob.welcome().player(), Bank.Walk.class).by()).isEqualTo(3);
        Bank restored = bank.restore(bank.sink.lastOffer());
        FakeLink back = restored.resume("ann", ann);
        back.command(2, new Bank.Pay(2));
        assertThat(restored.tick(1).coins(back)).isEqualTo(5);
        assertThat(back.answers()).containsExactly("2 storage-unavailable");
    }

    @Test
    void aCommitThatNeverEndsIsGivenUpAndOrdersWaitUntilThen() {
        ann.command(1, new Bank.Pay(5));
        CompletableFuture<RoomStatus> kick = bank.tick(1).room.control().kick("bob", "out");
        bank.tick(PendingCommit.MAX_SECONDS * 20);
        assertThat(kick).isNotDone();

        assertThat(bank.tick(1).coins(ann)).isZero();
        assertThat(ann.answers()).containsExactly("1 outcome-unknown");
        assertThat(kick.join().players()).isEqualTo(1);
    }

    @Test
    void whileStorageIsDownCommandsAreRefusedAtOnceAndTheRoomPlaysOn() {
        bank.sink.writable = false;
        ann.command(1, new Bank.Pay(5));
        assertThat(bank.tick(1).world.tick()).isEqualTo(3);
        assertThat(ann.answers()).containsExactly("1 storage-unavailable");
        assertThat(bank.sink.commits).isEmpty();
    }

    @Test
    void aCommandThatTheGameRefusesNeedsNoCommit() {
        ann.command(1, new Bank.Pay(-1));
        assertThat(bank.tick(1).sink.commits).isEmpty();
        assertThat(ann.answers()).containsExactly("1 negative");
    }

    @Test
    void aCrashBetweenCommitAndAnswerGivesTheSameAnswerOnceAndSkipsNoTick() {
        ann.command(1, new Bank.Pay(5));
        Bank restored = bank.restore(bank.tick(1).sink.lastCommit());

        FakeLink back = restored.resume("ann", ann);
        back.command(1, new Bank.Pay(5));

        assertThat(restored.tick(1).coins(back)).isEqualTo(5);
        assertThat(back.answers()).containsExactly("1 5");
        assertThat(ticksRun).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void aKickALockAndACloseSurviveACrashRightAfterTheirCommit() {
        ann.command(1, new Bank.Order("kick"));
        ann.command(2, new Bank.Order("lock"));
        Bank restored = bank.restore(bank.tick(1).sink.lastCommit());
        FakeLink back = restored.resume("ann", ann);
        assertThat(restored.room.status().players()).isEqualTo(1);
        assertThat(restored.room.seating().isLocked()).isTrue();

        back.command(3, new Bank.Order("close"));
        assertThat(restored.restore(restored.tick(1).sink.lastCommit()).tick(1).closings)
                .containsExactly(new Reason(Reason.FINISHED, "over"));
    }

    @Test
    void aJoinThatFollowsACommandWaitsForItsOutcome() {
        ann.command(1, new Bank.Order("lock"));
        FakeLink late = bank.join("cy");
        assertThat(late.received).isEmpty();
        assertThat(late.failure).isEmpty();
        commit();
        assertThat(late.failure).contains(Code.ROOM_LOCKED);
    }

    @Test
    void aSuspensionWaitsForTheCommitAndTakesNoFurtherCommand() {
        ann.command(1, new Bank.Pay(5));
        CompletableFuture<Suspension> suspension = bank.tick(1).room.control().suspend();
        ann.command(2, new Bank.Pay(2));
        bank.tick(3);
        assertThat(suspension).isNotDone();

        commit();

        assertThat(ann.answers()).containsExactly("1 5");
        assertThat(bank.restore(suspension.join().checkpoint().orElseThrow().get())
                        .coins(ann))
                .isEqualTo(5);
    }

    @Test
    void aSuspensionThatCannotWaitLeavesTheAnswerToTheNextOwner() {
        ann.command(1, new Bank.Pay(5));
        FakeLink late = bank.join("cy");
        Suspension suspension = bank.tick(20).suspend();
        assertThat(ann.answers()).isEmpty();
        assertThat(suspension.links()).containsExactly(ann, bob, late);

        Bank moved = bank.restore(suspension.checkpoint().orElseThrow().get());
        FakeLink back = moved.resume("ann", ann);
        back.command(1, new Bank.Pay(5));

        assertThat(moved.tick(1).coins(back)).isEqualTo(5);
        assertThat(back.answers()).containsExactly("1 5");
    }
}
