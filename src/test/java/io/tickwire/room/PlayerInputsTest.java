package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Steer;
import io.tickwire.testkit.RawClient;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import org.junit.jupiter.api.Test;

class PlayerInputsTest {
    private final TestServer server = TestServer.of(Purse.game()
            .systems(world -> world.query(Steer.class, Coins.class)
                    .forEach((player, steer, coins) -> world.set(player, new Coins(coins.count() + steer.dx()))))
            .build());
    private final TestPlayer ann = server.player("ann").join("purse");
    private final World world = ann.room().world();

    @Test
    void fourInputsATickAreNoFasterThanOne() {
        RawClient bob = RawClient.joining(server, "bob", ann.room().id());
        ann.room().tick(1);
        ann.input(new Steer(1));
        for (int tick = 0; tick < 20; tick++) {
            bob.input(new Steer(1)).input(new Steer(1)).input(new Steer(1)).input(new Steer(1));
            ann.room().tick(1);
        }
        assertThat(world.players())
                .extracting(player -> world.get(player, Coins.class).count())
                .containsExactly(20, 20);
    }

    @Test
    void anInvalidInputIsReportedAndTheOneBeforeHolds() {
        RawClient bob = RawClient.joining(server, "bob", ann.room().id());
        ann.room().tick(1);
        bob.input(new Steer(1));
        ann.room().tick(1);
        bob.input(new Steer(50));
        ann.room().tick(2);
        assertThat(bob.messages(ServerMessage.Refused.class))
                .singleElement()
                .matches(refused -> refused.message().contains("Steer.dx"));
        assertThat(world.get(world.players().get(1), Coins.class).count()).isEqualTo(3);
    }

    @Test
    void aDroppedPlayerLetsGoAndTakesHoldAgainOnResuming() {
        ann.input(new Steer(1));
        ann.room().tick(1);
        ann.drop();
        ann.room().tick(1);
        assertThat(world.get(ann.entity(), Steer.class).dx()).isZero();
        ann.reconnect();
        ann.room().tick(1);
        assertThat(world.get(ann.entity(), Steer.class).dx()).isEqualTo(1);
    }

    @Test
    void aRestartedClientDoesNotInheritAHeldKey() {
        ann.input(new Steer(1));
        ann.room().tick(1);
        ann.restartClient();
        assertThat(world.get(ann.entity(), Steer.class).dx()).isZero();
    }
}
