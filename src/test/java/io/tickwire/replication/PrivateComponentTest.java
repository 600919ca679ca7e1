package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Owner;
import io.tickwire.game.Team;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.ServerMessage.FullState;
import io.tickwire.replication.Props.Deck;
import io.tickwire.replication.Props.Hand;
import io.tickwire.replication.Props.Plan;
import io.tickwire.testkit.TestPlayer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PrivateComponentTest {
    private final Stage stage = new Stage(Props.privateGame());
    private final World world = stage.world;
    private final TestPlayer ann = stage.join("ann");
    private final TestPlayer bob = stage.join("bob");

    @Test
    void aNewOwnerGainsThePrivateComponentsAndTheOldOneLosesThem() {
        Entity chest = world.spawnFor(ann.entity());
        Entity inside = world.spawn(new Hand(List.of("secret-card")));
        world.attach(inside, chest);
        stage.tick();
        assertThat(ann.world().has(inside, Hand.class)).isTrue();
        assertThat(Props.textReceived(bob)).doesNotContain("secret-card");
        world.set(chest, new Owner(bob.entity()));
        stage.tick();

        assertThat(ann.world().has(inside, Hand.class)).isFalse();
        assertThat(bob.world().has(inside, Hand.class)).isTrue();
    }

    @Test
    void teamComponentsFollowTheEntitysTeamAndTheViewers() {
        world.set(ann.entity(), new Team(1));
        world.set(bob.entity(), new Team(2));
        Entity map = world.spawn(new Team(1), new Plan("flank"));
        assertThat(holders(map, Plan.class)).containsExactly(ann);
        world.set(map, new Team(2));
        assertThat(holders(map, Plan.class)).containsExactly(bob);
        world.set(ann.entity(), new Team(2));
        assertThat(holders(map, Plan.class)).containsExactly(ann, bob);
    }

    @Test
    void anEntityFollowsItsOwnerToAnotherTeam() {
        world.set(bob.entity(), new Team(2));
        Entity unit = world.spawnFor(ann.entity(), new Plan("flank"), new Hand(List.of()));
        assertThat(holders(unit, Plan.class)).containsExactly(ann);
        world.set(ann.entity(), new Team(2));

        assertThat(holders(unit, Plan.class)).containsExactly(ann, bob);
        assertThat(holders(unit, Hand.class)).containsExactly(ann);
    }

    @Test
    void anEntityIsBackOnItsOwnersTeamWhenARestoreBringsTheOwnerBack() {
        world.set(ann.entity(), new Team(1));
        Entity bot = world.spawn(new Team(1));
        Entity unit = world.spawnFor(bot, new Plan("flank"));
        Snapshot withBot = world.snapshot();
        world.destroy(bot);
        assertThat(holders(unit, Plan.class)).isEmpty();
        world.restore(withBot);

        assertThat(holders(unit, Plan.class)).containsExactly(ann);
    }

    @Test
    void aCardDealtAfterJoiningReachesItsOwnerAlone() {
        world.set(ann.entity(), new Hand(List.of("first-card")));
        stage.tick();
        world.set(ann.entity(), new Hand(List.of("first-card", "second-card")));
        world.set(ann.entity(), new Deck("third-card"));
        stage.pass(6);

        assertThat(Props.textReceived(ann)).contains("second-card").doesNotContain("third-card");
        assertThat(Props.textReceived(bob)).doesNotContain("-card");
        stage.assertFollows(ann);
        stage.assertFollows(bob);
    }

    @Test
    void aCachedFullStateIsNotServedToAnotherViewAtTheSameRevision() {
        world.set(ann.entity(), new Hand(List.of("secret-card")));
        stage.tick();
        long revision = stage.revision();
        List<ServerMessage> sent = Props.tap(ann);
        ann.restartClient();
        bob.restartClient();
        TestPlayer spectator = stage.spectate("sam");

        assertThat(Props.only(FullState.class, sent))
                .singleElement()
                .extracting(FullState::revision)
                .isEqualTo(revision);
        assertThat(stage.revision()).isEqualTo(revision);
        assertThat(Props.textReceived(bob) + Props.textReceived(spectator)).doesNotContain("secret-card");
        stage.assertEqual(ann);
    }

    private List<TestPlayer> holders(Entity entity, Class<? extends Record> type) {
        stage.tick();
        return Stream.of(ann, bob)
                .filter(player -> player.world().has(entity, type))
                .toList();
    }
}
