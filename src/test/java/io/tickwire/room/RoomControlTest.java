package io.tickwire.room;

import static io.tickwire.testkit.Purse.outcomeOf;
import static io.tickwire.testkit.Purse.refusalOf;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.Reason;
import io.tickwire.game.RoomState;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Balance;
import io.tickwire.testkit.Purse.Earn;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoomControlTest {
    record Hidden(int value) {}

    private final TestServer server = TestServer.of(Purse.game()
            .components(Hidden.class)
            .closingTime(ofMinutes(1))
            .reconnectWindow(ofSeconds(2))
            .build());
    private final TestPlayer ann = server.player("ann").join("purse");
    private final RoomControl control = ann.room().room().control();
    private final World world = ann.room().world();

    private <T> T await(CompletableFuture<T> order) {
        server.advanceUntil(order::isDone);
        return order.join();
    }

    @Test
    void aPauseStopsRoomTimeAndCommandsButNotJoins() {
        long tick = await(control.pause()).tick();
        assertThat(refusalOf(() -> ann.command(new Earn(1)))).isEqualTo(Code.PAUSED);
        TestPlayer bob = server.player("bob").join("purse");
        bob.drop();
        server.advance(ofSeconds(30));
        assertThat(world.tick()).isEqualTo(tick);
        assertThat(world.players()).hasSize(2);
        assertThat(await(control.resume()).paused()).isFalse();
        assertThat(ann.command(new Earn(1), Balance.class).count()).isEqualTo(1);
        assertThat(ann.client().stats().reconnects()).isZero();
    }

    @Test
    void aStepRunsOneTickAndLeavesTheRoomPaused() {
        long tick = await(control.pause()).tick();
        assertThat(await(control.step()).paused()).isTrue();
        server.advance(ofSeconds(1));
        assertThat(world.tick()).isEqualTo(tick + 1);
    }

    @Test
    void twoStepsAtOnceAreTwoTicks() {
        long tick = await(control.pause()).tick();
        List<CompletableFuture<RoomStatus>> steps = List.of(control.step(), control.step());
        assertThat(steps).extracting(step -> await(step).tick()).containsExactly(tick + 1, tick + 2);
    }

    @Test
    void aKickNeedsAPlayerWhoIsThere() {
        CompletableFuture<RoomStatus> missed = control.kick("nobody", "Out");
        assertThat(await(control.kick("ann", "Out")).players()).isZero();
        assertThat(outcomeOf(missed)).isEqualTo(Code.NO_SUCH_PLAYER);
        assertThat(ann.client().closeReason()).contains(new Reason(Reason.KICKED, "Out"));
    }

    @Test
    void aCloseWaitsForNeitherAPauseNorTheClosingTime() {
        await(control.pause());
        assertThat(await(control.close(new Reason(Reason.CLOSED, "Maintenance")))
                        .state())
                .isEqualTo(RoomState.CLOSED);
        assertThat(Purse.ending(ann)).isEqualTo(Reason.CLOSED);
        assertThat(outcomeOf(control.details())).isEqualTo(Code.NO_SUCH_ROOM);
    }

    @Test
    void aDumpShowsEverythingOrOnlyWhatOnePlayerMayHave() {
        world.set(ann.entity(), new Hidden(3));
        assertThat(await(control.dump(Optional.empty())).entities().get(0).components())
                .containsKeys("Hidden", "Coins", "Identity");
        assertThat(await(control.dump(Optional.of("ann"))).entities().get(0).components())
                .containsKey("Coins")
                .doesNotContainKeys("Hidden", "Identity");
        assertThat(await(control.details()).seats())
                .containsExactly(new RoomDetails.Seat("ann", "ann", ann.entity().id(), false, true));
    }

    @Test
    void ordersPastTheLimitAreRefusedAtOnce() {
        List<CompletableFuture<RoomStatus>> orders =
                IntStream.rangeClosed(0, 1024).mapToObj(i -> control.resume()).toList();
        assertThat(outcomeOf(orders.get(1023))).isEqualTo("waiting");
        assertThat(outcomeOf(orders.get(1024))).isEqualTo(Code.BUSY);
    }
}
