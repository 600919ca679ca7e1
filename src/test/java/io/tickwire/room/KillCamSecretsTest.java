package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tickwire.client.KillCam;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Owner;
import io.tickwire.game.RoomType;
import io.tickwire.game.Team;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The victim stands at 0, the killer at 100 and the killer's teammate at 200. Each sees 10 far. */
class KillCamSecretsTest {
    record Aim(int at) {}

    @Replicated
    record Spot(float x, float y) {}

    @Replicated(to = Replicated.To.OWNER)
    record Hand(String card) {}

    @Replicated(to = Replicated.To.TEAM)
    record Plan(String text) {}

    record Trap() {}

    record Ward() {}

    record Clue(Entity foundBy) {}

    record Ledger() {}

    private static final Duration LENGTH = Duration.ofMillis(200);

    private final TestServer server = TestServer.of(RoomType.named("duel")
            .maxPlayers(3)
            .components(Spot.class, Hand.class, Plan.class, Trap.class, Ward.class, Clue.class, Ledger.class)
            .input(Aim.class)
            .visibility(Visibility.radius(Spot.class, 10).sharedWithTeam())
            .visibility(Visibility.owner(Trap.class))
            .visibility(Visibility.team(Ward.class))
            .visibility(Visibility.custom(Clue.class, KillCamSecretsTest::hasFound))
            .killCam(LENGTH)
            .build());
    private final TestPlayer victim = server.player("victim").join("duel");
    private final TestPlayer killer = server.player("killer").join("duel");
    private final TestPlayer mate = server.player("mate").join("duel");
    private final World world = victim.room().world();
    private final Entity body = world.spawnFor(killer.entity(), at(100), new Hand("ace"), new Plan("flank"));
    private final Entity rock = world.spawn(at(105));

    KillCamSecretsTest() {
        world.set(victim.entity(), new Team(1));
        world.set(killer.entity(), new Team(2));
        world.set(mate.entity(), new Team(2));
        world.set(victim.entity(), at(0));
        world.set(mate.entity(), at(200));
    }

    @Test
    void privateComponentsAreInNoByteOfItEvenWhenTheyChange() {
        KillCam cam = film(world -> {
            world.set(body, new Hand("king of spades"));
            world.set(body, new Plan("retreat at dawn"));
            world.sendKillCam(victim.entity(), killer.entity(), LENGTH);
        });
        assertThat(end(cam).components(body)).containsExactlyInAnyOrder(at(100), new Owner(killer.entity()));
        assertThat(end(cam).exists(rock)).isTrue();
        assertThat(new String(victim.bytesReceived(), StandardCharsets.ISO_8859_1))
                .doesNotContain("flank", "king of spades", "retreat at dawn");
    }

    @Test
    void aNamedComponentIsShownWhereTheKillerHadItAndNowhereElse() {
        Entity neighbour = world.spawnFor(mate.entity(), at(101), new Hand("queen"), new Plan("cover"));
        EntityView scene = end(film(world -> world.sendKillCam(victim.entity(), killer.entity(), LENGTH, Hand.class)));
        assertThat(scene.find(body, Hand.class)).contains(new Hand("ace"));
        assertThat(scene.has(body, Plan.class)).isFalse();
        assertThat(scene.components(neighbour)).containsExactlyInAnyOrder(at(101), new Owner(mate.entity()));
    }

    @Test
    void whatARuleHidesFromTheVictimStaysHiddenWithItsChildrenUntilItIsNamed() {
        Entity trap = world.spawnFor(killer.entity(), at(101), new Trap());
        Entity ward = world.spawnFor(mate.entity(), at(102), new Ward());
        Entity clue = world.spawn(new Clue(killer.entity()));
        Entity fuse = world.spawn();
        world.attach(fuse, trap);
        assertThat(scene().entities()).contains(body, rock).doesNotContain(trap, fuse, ward, clue);
        assertThat(scene(Trap.class).entities()).contains(trap, fuse).doesNotContain(ward, clue);
        assertThat(scene(Ward.class).entities()).contains(ward).doesNotContain(trap, clue);
        assertThat(scene(Clue.class).entities()).contains(clue).doesNotContain(trap, ward);
    }

    @Test
    void namingShowsNoMoreThanTheKillerSaw() {
        Entity trap = world.spawnFor(mate.entity(), at(101), new Trap());
        assertThat(scene(Trap.class).entities()).contains(rock).doesNotContain(trap);
    }

    @Test
    void aTeammateIsShownWhatTheTeamSeesAnyway() {
        Entity ward = world.spawnFor(mate.entity(), at(102), new Ward());
        world.set(victim.entity(), new Team(2));
        assertThat(scene().entities()).contains(ward);
    }

    @Test
    void itLooksNeitherThroughTheTeamsEyesNorThroughHiddenOnes() {
        Entity byTheMate = world.spawn(at(205));
        world.spawnFor(killer.entity(), at(300), new Ward());
        Entity byTheWard = world.spawn(at(305));
        assertThat(scene().entities()).contains(body, rock).doesNotContain(mate.entity(), byTheMate, byTheWard);
        assertThat(killer.world().entities()).contains(mate.entity(), byTheMate, byTheWard);
        assertThat(scene(Team.class).entities()).contains(mate.entity(), byTheMate, byTheWard);
    }

    @Test
    void aKillerWithAPositionIsTheOnlyEye() {
        world.set(killer.entity(), at(400));
        assertThat(scene().entities()).containsExactly(killer.entity());
    }

    @Test
    void oneOfTheKillersEyesCanBeChosen() {
        Entity scout = world.spawnFor(killer.entity(), at(400));
        KillCam cam = film(world -> world.sendKillCam(victim.entity(), body, LENGTH));
        assertThat(cam.player()).isEqualTo(killer.entity());
        assertThat(end(cam).entities()).contains(body, rock).doesNotContain(scout);
    }

    @Test
    void theInputIsZeroUnlessItIsNamed() {
        killer.input(new Aim(7));
        assertThat(film(world -> world.sendKillCam(victim.entity(), killer.entity(), LENGTH))
                        .input(Aim.class))
                .isEqualTo(new Aim(0));
        assertThat(film(world -> world.sendKillCam(victim.entity(), killer.entity(), LENGTH, Aim.class))
                        .input(Aim.class))
                .isEqualTo(new Aim(7));
    }

    @Test
    void namingWhatCannotBeRevealedIsAnError() {
        for (Class<? extends Record> type : List.of(Ledger.class, Spot.class)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.sendKillCam(victim.entity(), killer.entity(), LENGTH, type))
                    .withMessageContainingAll(type.getSimpleName(), "Aim, Clue, Hand", "Plan, Team, Trap, Ward");
        }
    }

    private EntityView scene() {
        return end(film(world -> world.sendKillCam(victim.entity(), killer.entity(), LENGTH)));
    }

    private EntityView scene(Class<? extends Record> named) {
        return end(film(world -> world.sendKillCam(victim.entity(), killer.entity(), LENGTH, named)));
    }

    private KillCam film(Consumer<World> request) {
        List<KillCam> cams = new ArrayList<>();
        victim.client().onKillCam(cams::add);
        server.advance(LENGTH.multipliedBy(2));
        request.accept(world);
        server.advanceUntil(() -> !cams.isEmpty());
        return cams.get(0);
    }

    private EntityView end(KillCam cam) {
        cam.frame();
        server.advanceUntil(cam::isOver);
        return cam.frame();
    }

    private static boolean hasFound(World world, Entity player, Entity clue) {
        return world.get(clue, Clue.class).foundBy().equals(player);
    }

    private static Spot at(float x) {
        return new Spot(x, 0);
    }
}
