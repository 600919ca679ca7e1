package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.Connection;
import io.tickwire.protocol.Code;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Note;
import io.tickwire.testkit.RawClient;
import io.tickwire.testkit.Tally;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlowReadersTest {
    private final Tally tally = new Tally();
    private final TestServer server = TestServer.observed(
            1,
            tally,
            Purse.game()
                    .maxPlayers(25)
                    .systems(world -> world.setSingleton(new Coins((int) world.tick())))
                    .build());

    @Test
    void twentyStalledClientsDoNotSlowFiveAndAreResynced() {
        List<TestPlayer> all = IntStream.range(0, 25)
                .mapToObj(i -> server.player("p" + i).join("purse"))
                .toList();
        TestRoom room = all.get(0).room();
        all.subList(5, 25).forEach(player -> player.stall(true));
        for (int tick = 0; tick < 100; tick++) {
            room.tick(1);
            assertThat(all.subList(0, 5))
                    .allMatch(player -> player.client().tick() == room.world().tick());
        }
        assertThat(tally.resynced).hasSize(20).containsOnly("backlog");
        all.forEach(player -> player.stall(false));
        room.tick(2);
        assertThat(all)
                .allMatch(player -> player.world().singleton(Coins.class).count()
                        == room.world().tick());
    }

    @Test
    void aClientThatLetsEventsPileUpIsClosedAndKeepsItsSeat() {
        TestRoom room = server.open("purse");
        RawClient slow = RawClient.joining(server, "slow", room.id(), "receipt", "joined");
        room.tick(1);
        slow.backlog = 1;
        for (int tick = 0; tick < 100; tick++) {
            room.world().emit(new Note("x".repeat(50_000)));
            room.tick(1);
        }
        assertThat(slow.error()).startsWith(Code.TOO_SLOW);
        assertThat(slow.frames.get(slow.frames.size() - 1).find("receipt-id")).isEmpty();
        assertThat(room.world()
                        .get(room.world().players().get(0), Connection.class)
                        .connected())
                .isFalse();
    }
}
