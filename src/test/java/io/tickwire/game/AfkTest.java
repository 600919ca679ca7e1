package io.tickwire.game;

import static io.tickwire.testkit.Purse.refusalOf;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.Entity;
import io.tickwire.protocol.Code;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Earn;
import io.tickwire.testkit.Purse.Steer;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;

class AfkTest {
    private final TestServer server = TestServer.of(Purse.game()
            .afk(ofSeconds(20), ofSeconds(10))
            .reconnectWindow(ofMinutes(5))
            .build());
    private final TestPlayer ann = server.player("ann").join("purse");
    private final World world = ann.room().world();

    @Test
    void anIdlePlayerIsWarnedAndThenRemovedDespiteHeartBeats() {
        server.advance(ofSeconds(19));
        assertThat(ann.events(AfkWarning.class)).isEmpty();
        server.advance(ofSeconds(10));
        assertThat(ann.events(AfkWarning.class)).containsExactly(new AfkWarning(10));
        assertThat(ann.isInRoom()).isTrue();
        server.advance(ofSeconds(2));
        assertThat(Purse.ending(ann)).isEqualTo(Reason.AFK);
    }

    @Test
    void anInputACommandOrAMarkEachLiftAWarning() {
        for (Runnable act : List.<Runnable>of(
                () -> ann.input(new Steer(1)), () -> ann.command(new Earn(1)), () -> world.markActive(ann.entity()))) {
            server.advance(ofSeconds(25));
            act.run();
        }
        server.advance(ofSeconds(19));
        assertThat(ann.isInRoom()).isTrue();
        assertThat(ann.events(AfkWarning.class)).hasSize(3);
    }

    @Test
    void aRefusedCommandIsNotActivity() {
        server.advance(ofSeconds(25));
        assertThat(refusalOf(() -> ann.command(new Earn(0)))).isEqualTo(Code.INVALID);
        server.advance(ofSeconds(6));
        assertThat(Purse.ending(ann)).isEqualTo(Reason.AFK);
    }

    @Test
    void botsAndDroppedPlayersAreLeftAlone() {
        Entity bot = world.spawn(new Player("bot"));
        ann.drop();
        server.advance(ofMinutes(1));
        assertThat(world.players()).containsExactly(ann.entity(), bot);
    }
}
