package io.tickwire.storage;

import static io.tickwire.storage.RoomStoreContract.atOnce;
import static io.tickwire.storage.RoomStoreContract.room;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.cluster.MessageStore.Delivery;
import io.tickwire.cluster.PlayerStore.StoredPlayer;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.Write;
import io.tickwire.game.Recipient;
import io.tickwire.game.Refusal;
import io.tickwire.room.context.PlayerClaim.Granted;
import io.tickwire.room.context.SaveEffect;
import io.tickwire.room.context.SaveEffect.ReleasePlayer;
import io.tickwire.room.context.SaveEffect.Send;
import io.tickwire.room.context.SaveEffect.Settle;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What must hold when several threads work at once. */
abstract class RacesContract extends StoreFixture {
    RacesContract(RoomStore store) {
        super(store);
    }

    private static final int ROUNDS = 25;

    @Test
    void aMessageGoesWhereItsPlayerIsWhateverItRacesWith() {
        for (int round = 0; round < ROUNDS; round++) {
            String id = "room" + round;
            String player = "player" + round;
            Recipient to = Recipient.player(player);
            store.insert(room(id), "a");
            race(() -> add(to, "1"), () -> hold(id, player), () -> apply("s", new Send(message(to, "2"))));
            assertThat(due(NOW)).extracting(Delivery::roomId).containsExactly(id, id);

            long token = store.players().find(player).orElseThrow().token();
            Write leaving = List.of(
                            new Write.Save(id, 1, effects(new ReleasePlayer(player, token))),
                            new Write.Sleep(id, 1, effects(), OptionalLong.empty()),
                            new Write.Delete(id, 1, effects()))
                    .get(round % 3);
            race(() -> add(to, "3"), () -> write(leaving), () -> apply("s", new Send(message(to, "4"))));
            assertThat(due(NOW)).isEmpty();

            hold("r", player);
            assertThat(due(NOW)).hasSize(4);
            apply(
                    "r",
                    dueIds(NOW).stream()
                            .map(message -> new Settle(message, DONE))
                            .toArray(SaveEffect[]::new));
        }
    }

    @Test
    void aRoomThatFallsAsleepHoldsNobody() {
        for (int round = 0; round < ROUNDS; round++) {
            String id = "room" + round;
            store.insert(room(id), "a");
            race(() -> sleep(id), () -> store.players().claim("a", id, 1, "ann", "Ann"));
            assertThat(store.players().find("ann").flatMap(StoredPlayer::roomId))
                    .isEmpty();
        }
    }

    @Test
    void aPlayerOfARoomThatIsSetAsideGoesToOneRoomOnly() {
        for (int round = 0; round < ROUNDS; round++) {
            String id = "room" + round;
            String player = "player" + round;
            store.insert(room(id), "a");
            hold(id, player);
            write(new Write.SetAside(id, 1, "damaged", false));
            assertThat(atOnce(
                            3,
                            i -> i == 0
                                    ? store.claim("b", List.of(id)).stream()
                                            .anyMatch(claim -> claim.players().containsKey(player))
                                    : claim(i == 1 ? "r" : "s", player) instanceof Granted))
                    .containsOnlyOnce(true);
        }
    }

    @Test
    void roomsThatWriteToEachOtherAsTheyCloseLoseNothingAndDoNotDeadlock() {
        AtomicInteger accepted = new AtomicInteger();
        for (int round = 0; round < ROUNDS; round++) {
            String x = "x" + round;
            String y = "y" + round;
            store.insert(keyed(x, "plot", x), "a");
            store.insert(keyed(y, "plot", y), "a");
            Send toX = new Send(message(Recipient.keyed("plot", x), "k"));
            Send toY = new Send(message(Recipient.room(y), "k"));
            race(
                    () -> write(new Write.Delete(x, 1, effects(toY, toX))),
                    () -> write(new Write.Delete(y, 1, effects(toX, toY))),
                    () -> {
                        try {
                            add(Recipient.keyed("plot", y), "late");
                            accepted.incrementAndGet();
                        } catch (Refusal refusal) {
                            assertThat(refusal.code()).isEqualTo("no-such-room");
                        }
                    });
        }
        assertThat(store.messages().countStuck()).isEqualTo(2L * ROUNDS + accepted.get());
    }

    private static void race(Runnable... runners) {
        atOnce(runners.length, i -> {
            runners[i].run();
            return true;
        });
    }
}
