package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Connection;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomState;
import io.tickwire.game.RoomType;
import io.tickwire.game.Rules;
import io.tickwire.netcode.Frame;
import io.tickwire.netcode.LockstepSimulation;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.replica.Replica;
import io.tickwire.room.checkpoint.StoredCheckpoints;
import io.tickwire.room.members.Seating;
import io.tickwire.schema.Shapes;
import io.tickwire.simulation.WorldImage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RestoreTest {
    record Receipt(String text) {}

    private final Bank bank = new Bank(Bank.game());

    @Test
    void aMovedRoomGoesOnExactlyAsOneThatStayed() {
        Bank stayed = new Bank(Bank.game());
        FakeLink ann = bank.join("ann");
        for (FakeLink link : List.of(ann, stayed.join("ann"))) {
            link.command(1, new Bank.Pay(5));
            link.input(new Bank.Walk(2), 0);
        }
        RoomStatus before = bank.tick(3).room.status();
        Bank moved = bank.move();
        assertThat(moved.room.status())
                .usingRecursiveComparison()
                .ignoringFields("bytesSent")
                .isEqualTo(before);

        FakeLink back = moved.tick(9).resume("ann", ann);

        assertThat(moved.tick(300).saved()).isEqualTo(stayed.tick(313).saved());
        assertThat(moved.hooks()).isEqualTo("create");
        assertThat(back.welcome().epoch()).isEqualTo(2);
        Replica replica = new Replica(back.welcome().schema());
        replica.accept(back.received(ServerMessage.FullState.class).get(0));
        assertThat(replica.isInStep()).isTrue();
        assertThat(replica.contents()).filteredOn(held -> held.id() != 0).hasSize(1);
        assertThat(StoredCheckpoints.members(moved.sink.lastOffer()))
                .containsExactly(new Identity("ann", "Name of ann", Map.of("tier", "gold")));
    }

    @Test
    void aResentCommandIsAppliedOnceWhetherOrNotTheCheckpointHadIt() {
        FakeLink ann = bank.join("ann");
        ann.command(1, new Bank.Pay(5));
        bank.tick(1);
        ann.command(2, new Bank.Pay(2));
        Bank moved = bank.move();

        FakeLink back = moved.resume("ann", ann);
        back.command(1, new Bank.Pay(5));
        back.command(2, new Bank.Pay(2));

        assertThat(moved.tick(1).coins(back)).isEqualTo(7);
        assertThat(back.answers()).containsExactly("1 5", "2 7");
    }

    @Test
    void anAnswerInATypeThatTheNewBuildLacksIsNotRepeatedNorIsItsCommand() {
        FakeLink ann = bank.join("ann");
        ann.command(1, new Bank.Pay(5));
        RoomType newer = Bank.withoutPay()
                .command(
                        Bank.Pay.class,
                        Receipt.class,
                        (world, player, pay) ->
                                new Receipt(Bank.pay(world, player, pay).toString()))
                .build();
        Bank moved = new Bank(newer, 2, bank.tick(1).suspend().checkpoint().map(Supplier::get));

        FakeLink back = moved.resume("ann", ann);
        back.command(1, new Bank.Pay(5));

        assertThat(moved.tick(1).coins(back)).isEqualTo(5);
        assertThat(back.answers()).containsExactly("1 outcome-unknown");
    }

    @Test
    void aSessionNewerThanTheCheckpointResumesWithANewLedgerAndNoNumberIsUsedTwice() {
        FakeLink first = bank.join("ann");
        first.command(1, new Bank.Pay(5));
        byte[] old = bank.tick(10).sink.lastOffer();
        FakeLink second = bank.join("ann");
        Bank restored = bank.restore(old);

        FakeLink bob = restored.join("bob");
        FakeLink back = restored.resume("ann", second);
        back.command(1, new Bank.Pay(1));

        assertThat(restored.resume("ann", first).failure).contains(Reason.REPLACED);
        assertThat(restored.resume("ann", bob).failure).contains(Reason.REPLACED);
        assertThat(back.answers()).containsExactly("1 6");
        assertThat(back.welcome().session()).isEqualTo(second.welcome().session());
        assertThat(bob.welcome().session()).isGreaterThan(second.welcome().session());
    }

    @Test
    void whoeverStaysAwayLetsGoOfTheirKeysThenDropsAndThenLosesTheSeat() {
        FakeLink ann = bank.join("ann");
        ann.input(new Bank.Walk(2), 0);
        Bank moved = bank.tick(1).move();
        Entity player = ann.welcome().player();

        assertThat(moved.tick(19).world.get(player, Bank.Walk.class).by()).isEqualTo(2);
        assertThat(moved.tick(1).world.get(player, Bank.Walk.class).by()).isZero();
        assertThat(moved.tick(179).hooks()).isEqualTo("create");
        assertThat(moved.tick(1).hooks()).isEqualTo("create drop");
        assertThat(moved.tick(599).room.status().players()).isEqualTo(1);
        assertThat(moved.tick(1).room.status().players()).isZero();
    }

    @Test
    void oneWhoHadDroppedKeepsTheTimeThatWasLeftAndResumesWithTheHook() {
        FakeLink ann = bank.join("ann");
        FakeLink bob = bank.join("bob");
        ann.open = false;
        bob.open = false;
        Bank moved = bank.tick(591).move();

        moved.resume("ann", ann);

        assertThat(moved.hooks()).isEqualTo("create drop drop resume");
        assertThat(moved.tick(8).room.status().players()).isEqualTo(2);
        assertThat(moved.tick(1).room.status().players()).isEqualTo(1);
    }

    @Test
    void nobodyIsRemovedAsIdleWhileTheyAreAwaited() {
        Bank strictOnIdlers = new Bank(Bank.game().afk(Duration.ofSeconds(1), Duration.ofSeconds(1)));
        strictOnIdlers.join("ann");
        assertThat(strictOnIdlers.move().tick(250).room.status().players()).isEqualTo(1);
    }

    @Test
    void seatsTheLockAndWhatIsLeftOfAReservationAreKept() {
        bank.join("ann").command(1, new Bank.Order("lock"));
        FakeLink watcher = new FakeLink(bank.room, "sam", true, OptionalLong.empty());
        bank.room.seating().reserve("bob", false);
        Bank moved = bank.tick(60).move();
        Seating seating = moved.room.seating();

        assertThat(seating.players()).isEqualTo(2);
        assertThat(seating.holds("sam", true)).isTrue();
        assertThatThrownBy(() -> seating.reserve("cy", false)).hasFieldOrPropertyWithValue("code", Code.ROOM_LOCKED);
        assertThat(moved.resume("sam", watcher).welcome().player()).isEqualTo(Entity.WORLD);
        moved.tick(39);
        assertThat(seating.holds("bob", false)).isTrue();
        moved.tick(1);
        assertThat(seating.holds("bob", false)).isFalse();
    }

    @Test
    void aClosingRoomClosesOnTimeForItsReason() {
        Bank slow = new Bank(Bank.game().closingTime(Duration.ofSeconds(1)));
        slow.join("ann").command(1, new Bank.Order("close"));
        Bank moved = slow.tick(11).move();

        assertThat(moved.room.seating().isClosed()).isTrue();
        assertThat(moved.tick(9).room.status().state()).isEqualTo(RoomState.CLOSING);
        assertThat(moved.tick(1).closings).containsExactly(new Reason(Reason.FINISHED, "over"));
    }

    @Test
    void aRoomIsCreatedOnceAndToldOfEachRestoreInItsFirstTick() {
        Bank unborn = new Bank(Bank.game().onRestore(world -> Bank.note(world, "restore")));
        Bank moved = unborn.move().tick(2).move();
        assertThat(moved.hooks()).isEqualTo("create");
        assertThat(moved.tick(3).hooks()).isEqualTo("create restore");
    }

    @Test
    void aLockstepRoomMovedInAPauseWithAnOpenFrameKeepsItsClientsInStep() {
        Bank rink = new Bank(Rink.rules());
        FakeLink ann = rink.join("ann");
        rink.join("bob").input(new Rink.Push(3), 0);
        rink.tick(5).room.control().pause().cancel(false);
        rink.join("cy");
        Bank moved = rink.move();
        assertThat(moved.saved()).isEqualTo(rink.saved());

        FakeLink back = moved.resume("ann", ann);
        assertThat(moved.tick(5).world.tick()).isEqualTo(7);
        moved.room.control().resume().cancel(false);
        moved.tick(320);

        Rules rules = moved.room.setup().type().rules();
        Shapes shapes = rules.catalog().shapes();
        LockstepSimulation client = new LockstepSimulation(rules.logic(), shapes, Map.of(), 0, Entity.WORLD);
        client.load(back.received(LockstepMessage.Baseline.class).get(0).image());
        back.received(LockstepMessage.Confirmed.class)
                .forEach(frame -> client.step(
                        Frame.fromTree(frame.frame(), shapes, Rink.Push.class).ops()));
        assertThat(WorldImage.of(client.world(), shapes)).isEqualTo(WorldImage.of(moved.world, shapes));
        assertThat(client.world().players())
                .extracting(
                        player -> client.world().get(player, Connection.class).connected())
                .containsExactly(true, false, false);
    }

    @Test
    void aCheckpointIsOfferedTwiceASecondAndWhenSeatsChangeButNotInAQuietPause() {
        FakeLink ann = bank.tick(1).join("ann");
        assertThat(bank.sink.offers).hasSize(2);
        assertThat(bank.tick(20).sink.offers).hasSize(4);
        bank.room.control().pause().cancel(false);
        assertThat(bank.tick(100).sink.offers).hasSize(5);
        bank.room.seating().reserve("bob", false);
        assertThat(bank.tick(20).sink.offers).hasSize(6);
        ann.leave();
        assertThat(bank.tick(1).sink.offers).hasSize(7);
    }

    @Test
    void anOfferHoldsTheRoomAsItWasHoweverLateItIsEncoded() {
        FakeLink ann = bank.join("ann");
        byte[] atOnce = bank.sink.lastOffer();
        ann.command(1, new Bank.Pay(5));
        bank.join("bob");
        assertThat(bank.tick(30).sink.offers.get(0).get()).isEqualTo(atOnce);
    }
}
