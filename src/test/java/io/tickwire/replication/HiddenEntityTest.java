package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Owner;
import io.tickwire.game.Player;
import io.tickwire.game.Team;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.ServerMessage.Checksum;
import io.tickwire.replication.Props.Bang;
import io.tickwire.replication.Props.Cloak;
import io.tickwire.replication.Props.Eye;
import io.tickwire.replication.Props.Label;
import io.tickwire.replication.Props.Personal;
import io.tickwire.replication.Props.Plan;
import io.tickwire.replication.Props.Position;
import io.tickwire.replication.Props.Tactical;
import io.tickwire.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HiddenEntityTest {
    private static final Visibility.Radius RADIUS = Visibility.radius(Position.class, 100);

    private Stage stage;
    private World world;
    private TestPlayer ann;
    private TestPlayer bob;

    /** Ann stands at the origin, and Bob far away. */
    private void start(Visibility... rules) {
        stage = new Stage(Props.privateGame().visibility(rules));
        world = stage.world;
        ann = stage.join("ann");
        bob = stage.join("bob");
        world.set(ann.entity(), new Position(0, 0));
        world.set(bob.entity(), new Position(1000, 0));
        stage.tick();
    }

    @Test
    void walkingOutOfRangeAndBackIsOneHiddenAndThenOneWholeEntity() {
        start(RADIUS);
        Entity walker = world.spawn(new Position(50, 0), new Label("before"));
        stage.tick();
        List<String> calls = Props.callbacks(ann, Label.class);
        for (int x : new int[] {150, 200, 150}) {
            world.set(walker, new Position(x, 0));
            world.set(walker, new Label("at " + x));
            stage.tick();
        }
        world.set(walker, new Position(60, 0));
        world.set(walker, new Label("back"));
        stage.tick();

        assertThat(calls).containsExactly("HIDDEN Label[text=before]", "enter Label[text=back]");
        assertThat(ann.world().get(walker, Position.class)).isEqualTo(new Position(60, 0));
        assertThat(Props.textReceived(ann)).doesNotContain("at 150", "at 200");
    }

    @Test
    void anEntityEntersAtTheRadiusAndLeavesOnlyPastTheMargin() {
        start(RADIUS);
        Entity walker = world.spawn();
        List<Boolean> seen = new ArrayList<>();
        for (int x : new int[] {101, 100, 110, 101, 111, 101}) {
            world.set(walker, new Position(-x, 0));
            seen.add(viewers(walker).contains(ann));
        }

        assertThat(seen).containsExactly(false, true, true, true, false, false);
    }

    @Test
    void onlyMarkedEntitiesAreEyesIfTheRuleSaysSo() {
        start(RADIUS.from(Eye.class));
        Entity arrow = world.spawnFor(ann.entity(), new Position(500, 0));
        Entity tree = world.spawn(new Position(510, 0));
        assertThat(viewers(tree)).isEmpty();
        world.set(arrow, new Eye());
        assertThat(viewers(tree)).containsExactly(ann);
        world.set(arrow, new Owner(bob.entity()));
        assertThat(viewers(tree)).containsExactly(bob);
    }

    @Test
    void aTeamSharesItsEyesOnlyIfTheRuleSaysSo() {
        for (boolean shared : new boolean[] {false, true}) {
            start(shared ? RADIUS.sharedWithTeam() : RADIUS);
            Entity nearAnn = world.spawn(new Position(10, 0));
            Entity nearBot = world.spawn(new Position(510, 0));
            world.spawn(new Position(500, 0), new Team(1));
            world.set(ann.entity(), new Team(1));
            world.set(bob.entity(), new Team(1));

            assertThat(viewers(nearAnn)).isEqualTo(shared ? List.of(ann, bob) : List.of(ann));
            assertThat(viewers(nearBot)).isEqualTo(shared ? List.of(ann, bob) : List.of());
        }
    }

    @Test
    void everyRuleThatCoversAnEntityMustAgree() {
        start(RADIUS, Visibility.team(Tactical.class));
        world.set(ann.entity(), new Team(1));
        world.set(bob.entity(), new Team(1));
        Entity ward = world.spawn(new Position(10, 0), new Tactical(), new Team(1));
        assertThat(viewers(ward)).containsExactly(ann);
        world.set(ward, new Team(2));
        assertThat(viewers(ward)).isEmpty();
    }

    @Test
    void aCustomRuleIsFollowedThoughNothingReplicatedChanges() {
        start(Visibility.custom(Cloak.class, Oracle::piercesCloak));
        Entity spy = world.spawn(new Cloak((int) ann.entity().id() % 2));
        assertThat(viewers(spy)).containsExactly(ann);
        world.set(spy, new Cloak((int) bob.entity().id() % 2));
        assertThat(viewers(spy)).containsExactly(bob);
    }

    @Test
    void aCustomRuleIsNotAskedAboutAPlayerWhoHasLeft() {
        start(Visibility.custom(
                Cloak.class,
                (w, player, entity) -> w.get(player, Player.class).name().equals("ann")));
        Entity spy = world.spawn(new Cloak(0));
        world.kick(bob.entity(), "bye");

        assertThat(viewers(spy)).containsExactly(ann);
    }

    @Test
    void aSpectatorSeesAtAnyDistanceButNothingPrivate() {
        start(
                RADIUS,
                Visibility.owner(Personal.class),
                Visibility.team(Tactical.class),
                Visibility.custom(Cloak.class, (w, player, entity) -> true));
        Entity far = world.spawnFor(ann.entity(), new Position(9000, 0), new Plan("secret"));
        world.spawnFor(ann.entity(), new Personal(), new Label("secret"));
        world.spawnFor(ann.entity(), new Tactical(), new Label("secret"));
        world.spawn(new Cloak(0), new Label("secret"));
        TestPlayer sam = stage.spectate("sam");

        assertThat(sam.world().entities()).containsExactly(ann.entity(), bob.entity(), far);
        assertThat(Props.textReceived(sam)).doesNotContain("secret");
    }

    @Test
    void theLifeOfAHiddenEntitySendsNothingAtAll() {
        start(RADIUS);
        stage.pass(6);
        List<ServerMessage> sent = Props.tap(bob);
        Entity hidden = world.spawn(new Position(0, 0));
        assertThat(viewers(hidden)).containsExactly(ann);
        world.emitAt(hidden, new Bang(""));
        world.destroy(hidden);
        stage.pass(6);

        assertThat(sent).isEmpty();
    }

    @Test
    void childrenFollowTheirRootInTheSameTickWhereverTheyAre() {
        start(RADIUS);
        Entity root = world.spawn(new Position(0, 0));
        Entity child = world.spawn(new Position(1000, 0));
        Entity leaf = world.spawn(new Label("leaf"));
        world.attach(child, root);
        world.attach(leaf, child);
        assertThat(viewers(child)).containsExactly(ann);
        List<String> calls = Props.callbacks(ann, Label.class);
        world.set(root, new Position(500, 0));
        assertThat(viewers(leaf)).isEmpty();
        world.set(root, new Position(0, 0));
        assertThat(viewers(leaf)).containsExactly(ann);
        world.destroy(root);
        assertThat(viewers(leaf)).isEmpty();

        assertThat(calls)
                .containsExactly("HIDDEN Label[text=leaf]", "enter Label[text=leaf]", "DESTROYED Label[text=leaf]");
    }

    @Test
    void anEventAtAnEntityReachesThoseWhoSeeIt() {
        start(RADIUS);
        Entity old = world.spawn(new Position(0, 0));
        stage.tick();
        world.emitAt(old, new Bang("destroyed"));
        world.destroy(old);
        Entity brief = world.spawn(new Position(1000, 0));
        world.emitAt(brief, new Bang("never replicated"));
        world.destroy(brief);
        world.emitAtExceptOwner(world.spawnFor(ann.entity(), new Position(990, 0)), new Bang("not for its owner"));
        stage.tick();

        assertThat(ann.events(Bang.class)).containsExactly(new Bang("destroyed"));
        assertThat(bob.events(Bang.class)).containsExactly(new Bang("never replicated"), new Bang("not for its owner"));
    }

    @Test
    void checksumsAndFullStatesAreOfTheView() {
        start(RADIUS);
        Entity nearAnn = world.spawn(new Position(0, 0), new Label("secret"));
        List<ServerMessage> sent = Props.tap(bob);
        stage.pass(6);
        assertThat(Props.only(Checksum.class, sent)).isNotEmpty();
        assertThat(bob.client().stats().resyncs()).isZero();
        bob.restartClient();

        assertThat(viewers(nearAnn)).containsExactly(ann);
        assertThat(Props.textReceived(bob)).doesNotContain("secret");
    }

    @Test
    void aBadRadiusIsRefusedWithItsCause() {
        assertThatThrownBy(() -> Visibility.radius(Label.class, 1))
                .hasMessageContaining("Label has no numeric field x");
        assertThatThrownBy(() -> Visibility.radius(Position.class, Double.NaN))
                .hasMessageContaining("must be positive");
        assertThatThrownBy(() -> RADIUS.margin(-1)).hasMessageContaining("margin");
    }

    private List<TestPlayer> viewers(Entity entity) {
        stage.tick();
        return Stream.of(ann, bob)
                .filter(player -> player.world().exists(entity))
                .toList();
    }
}
