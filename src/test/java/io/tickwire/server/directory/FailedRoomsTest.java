package io.tickwire.server.directory;

import static io.tickwire.testkit.Purse.coins;
import static io.tickwire.testkit.Purse.ending;
import static io.tickwire.testkit.Purse.refusalOf;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.Durability;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.room.Room;
import io.tickwire.server.Trio;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Balance;
import io.tickwire.testkit.Purse.Earn;
import io.tickwire.testkit.Tally;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Only a deliberate close deletes a save. */
class FailedRoomsTest {
    record Ballast(String text) {}

    private final Tally tally = new Tally();
    private final Deque<Throwable> toThrow = new ArrayDeque<>();

    private RoomType.Builder game() {
        return Purse.game().emptyTimeout(ofDays(365)).components(Ballast.class).systems(world -> {
            Throwable next = toThrow.poll();
            if (next instanceof Error error) {
                throw error;
            } else if (next != null) {
                throw new IllegalStateException(next);
            }
        });
    }

    private TestServer serve(RoomType.Builder game) {
        return TestServer.observed(1, tally, game.build());
    }

    private void failTimes(int times) {
        toThrow.addAll(Collections.nCopies(times, new Exception("a bug")));
    }

    @ParameterizedTest
    @EnumSource(names = {"PERIODIC", "STRICT"})
    void aRoomThatThrowsReturnsFromItsSaveWithItsSeats(Durability durability) {
        TestServer server = serve(game().durability(durability));
        TestPlayer ann = server.player("ann").join("purse");
        ann.command(new Earn(500));
        TestPlayer bob = server.player("bob").join("purse");

        failTimes(1);
        server.advance(ofSeconds(3));

        assertThat(tally.thrown).hasSize(1);
        assertThat(ann.command(new Earn(1), Balance.class)).isEqualTo(new Balance(501));
        assertThat(bob.command(new Earn(1), Balance.class)).isEqualTo(new Balance(1));
        assertThat(server.store().unreadable()).isEmpty();
    }

    @Test
    void anErrorCostsNoMoreThanAnException() {
        TestServer server = serve(game());
        TestPlayer ann = server.player("ann").join("purse");
        ann.command(new Earn(500));

        toThrow.addAll(List.of(new OutOfMemoryError(), new StackOverflowError()));
        server.advance(ofSeconds(3));

        assertThat(tally.thrown).hasSize(2);
        assertThat(ann.command(new Earn(1), Balance.class)).isEqualTo(new Balance(501));
    }

    @Test
    void aRoomThatKeepsFailingIsSetAsideWholeUntilItIsRetried() {
        TestServer server = serve(game());
        TestPlayer ann = server.player("ann").join("purse");
        ann.command(new Earn(500));
        String id = ann.room().id();

        failTimes(RoomDirectory.MAX_FAILURES);
        server.advance(ofMinutes(10));

        assertThat(ending(ann)).isEqualTo(Reason.ROOM_FAILED);
        assertThat(server.parts().ownership().unreadable()).containsExactly(id);
        assertThat(server.store().unreadable())
                .singleElement()
                .matches(room -> room.problem().contains("a bug"));
        assertThat(refusalOf(() -> ann.join(MatchRequest.room(id)))).isEqualTo(Reason.ROOM_FAILED);

        assertThat(server.parts().ownership().retry(id)).isTrue();

        assertThat(coins(ann.join(MatchRequest.room(id)))).isEqualTo(500);
        assertThat(server.parts().ownership().unreadable()).isEmpty();
    }

    @Test
    void failuresThatAreFarApartDoNotAddUp() {
        TestServer server = serve(game());
        TestPlayer ann = server.player("ann").join("purse");
        for (int round = 1; round <= 2 * RoomDirectory.MAX_FAILURES; round++) {
            failTimes(1);
            server.advance(RoomDirectory.IN_A_ROW.plusSeconds(1));
            assertThat(ann.command(new Earn(1), Balance.class)).isEqualTo(new Balance(round));
        }
    }

    @Test
    void aStateThatCannotBeEncodedFailsTheRoomAndNotItsSave() {
        TestServer server = serve(game());
        TestPlayer ann = server.player("ann").join("purse");
        ann.command(new Earn(500));
        Ballast megabyte = new Ballast("x".repeat(1 << 20));

        IntStream.range(0, 65).forEach(i -> ann.room().world().spawn(megabyte));
        server.advance(ofSeconds(3));

        assertThat(tally.thrown).singleElement().asString().contains("cannot be saved", "the limit is");
        assertThat(ann.room().world().query(Ballast.class).entities()).isEmpty();
        assertThat(ann.command(new Earn(1), Balance.class)).isEqualTo(new Balance(501));
    }

    @Test
    void aRoomThatHangsIsSetAsideAtOnceAndItsPlayersAreTold() {
        TestServer server = serve(game());
        TestPlayer ann = server.player("ann").join("purse");
        ann.command(new Earn(500));
        String id = ann.room().id();

        server.parts().scheduler().abandon(ann.room().room(), new TimeoutException());
        server.advance(ofSeconds(5));

        assertThat(ending(ann)).isEqualTo(Reason.ROOM_FAILED);
        assertThat(server.parts().directory().all()).isEmpty();
        server.restart();
        assertThat(coins(ann.join(MatchRequest.room(id)))).isEqualTo(500);
    }

    @Test
    void otherNodesLeaveAFailedRoomAloneButAnyOfThemCanHaveItRetried() {
        Trio trio = new Trio(game().build());
        Room room = trio.open(1, "purse", 0);
        trio.server.advance(ofSeconds(1));

        trio.at(1).scheduler().abandon(room, new TimeoutException());
        assertThatThrownBy(() -> trio.server.advance(ofSeconds(1))).hasCauseInstanceOf(TimeoutException.class);
        trio.server.advance(ofSeconds(30));
        assertThat(trio.roomCounts()).containsOnly(0);

        assertThat(trio.at(2).ownership().retry(room.setup().id())).isTrue();
        assertThat(trio.roomCounts()).containsExactly(0, 1, 0);
    }

    @Test
    void aBuildThatStopsSavingATypeKeepsTheSavesThatItHas() {
        TestServer server = serve(game());
        TestPlayer ann = server.player("ann").join("purse");
        ann.command(new Earn(500));

        assertThatThrownBy(
                        () -> server.restart(game().durability(Durability.NONE).build()))
                .hasMessageContaining("Durability.NONE");

        server.restart(game().build());
        assertThat(ann.command(new Earn(1), Balance.class)).isEqualTo(new Balance(501));
    }
}
