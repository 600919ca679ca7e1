package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Durability;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomState;
import io.tickwire.protocol.Code;
import io.tickwire.recording.TickSink;
import io.tickwire.simulation.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SuspendTest {
    private final Bank bank = new Bank(Bank.game());

    private static void assertRefused(CompletableFuture<?> order, String code) {
        assertThatThrownBy(() -> order.getNow(null)).cause().hasFieldOrPropertyWithValue("code", code);
    }

    @Test
    void itHandsOverEveryOpenLinkTellsNobodyAndRefusesAllThatFollows() {
        FakeLink ann = bank.join("ann");
        bank.join("gone").open = false;
        FakeLink waiting = new FakeLink(bank.room, "bob", false, OptionalLong.empty());
        ann.received.clear();

        assertThat(bank.suspend().links()).containsExactly(ann, waiting);

        assertThat(bank.tick(5).hooks()).isEqualTo("create");
        assertThat(ann.received).isEmpty();
        assertThat(bank.closings).isEmpty();
        assertThat(bank.room.isSuspended()).isTrue();
        assertThat(bank.room.status().state()).isEqualTo(RoomState.CLOSED);
        assertThatThrownBy(ann::leave).hasFieldOrPropertyWithValue("code", Code.UNAVAILABLE);
        assertThatThrownBy(() -> bank.room.seating().reserve("cy", false))
                .hasFieldOrPropertyWithValue("code", Code.UNAVAILABLE);
        assertRefused(bank.room.control().pause(), Code.UNAVAILABLE);
    }

    @Test
    void aFullInboxOfOrdersDoesNotStopIt() {
        CompletableFuture<?> first = bank.room.control().details();
        IntStream.range(0, 1024).forEach(i -> bank.room.control().details().cancel(false));
        assertRefused(bank.room.control().details(), Code.BUSY);

        assertThat(bank.suspend().checkpoint()).isPresent();
        assertRefused(first, Code.UNAVAILABLE);
    }

    @Test
    void aLeaveThatWasStillInTheMailIsCarriedOutAfterTheMove() {
        bank.join("ann").leave();
        assertThat(bank.move().tick(1).room.status().players()).isZero();
    }

    @Test
    void aRecordingEnds() {
        List<String> endings = new ArrayList<>();
        bank.room
                .control()
                .record(setup -> new TickSink() {
                    @Override
                    public String id() {
                        return "recording";
                    }

                    @Override
                    public void tick(long tick, Snapshot world, List<Op> ops) {}

                    @Override
                    public void end(Reason reason) {
                        endings.add(reason.code());
                    }
                })
                .cancel(false);
        bank.tick(2).suspend();
        assertThat(endings).containsExactly(Code.MOVED);
    }

    @Test
    void aRoomThatClosedFirstIsNoSuchRoom() {
        bank.join("ann").command(1, new Bank.Order("close"));
        assertRefused(bank.tick(1).room.control().suspend(), Code.NO_SUCH_ROOM);
        assertThat(bank.room.isSuspended()).isFalse();
    }

    @Test
    void aTypeThatKeepsNothingLeavesNoCheckpoint() {
        Bank fleeting = new Bank(Bank.game().durability(Durability.NONE));
        fleeting.join("ann");
        assertThat(fleeting.tick(30).suspend().checkpoint()).isEmpty();
        assertThat(fleeting.sink.offers).isEmpty();
    }

    @Test
    void aRoomWhoseLeaseIsInDoubtDoesNothingButSuspend() {
        FakeLink ann = bank.join("ann");
        ann.received.clear();
        bank.sink.owns = false;
        ann.command(1, new Bank.Pay(5));

        assertThat(bank.tick(30).world.tick()).isEqualTo(1);
        assertThat(ann.received).isEmpty();
        assertThat(bank.sink.offers).hasSize(1);
        assertThat(bank.suspend().links()).containsExactly(ann);
    }
}
