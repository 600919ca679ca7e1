package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.World;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Steer;
import io.tickwire.testkit.RawClient;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputsTest {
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
        List<String> refusals = new ArrayList<>();
        ann.client().onInputRefused(refusal -> refusals.add(refusal.getMessage()));
        ann.input(new Steer(1));
        ann.room().tick(1);
        ann.input(new Steer(50));
        ann.room().tick(2);
        assertThat(refusals).singleElement().asString().contains("Steer.dx");
        assertThat(Purse.coins(ann)).isEqualTo(3);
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
        ann.restart();
        assertThat(world.get(ann.entity(), Steer.class).dx()).isZero();
    }
}
