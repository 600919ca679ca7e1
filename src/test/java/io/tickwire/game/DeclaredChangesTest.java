package io.tickwire.game;

import static io.tickwire.game.Build.game;
import static io.tickwire.game.Build.problemsOf;
import static io.tickwire.game.Build.saveOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.schema.Default;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Was;
import io.tickwire.schema.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The lines that carry a save over a rename, a removal or an addition. */
class DeclaredChangesTest {
    enum Seed {
        CORN,
        RYE,
        BARLEY
    }

    record Plant(Seed kind, long plantedAt, boolean wet) {}

    enum Grain {
        BARLEY,
        @Was({"CORN", "RYE"})
        MAIZE
    }

    @Was("Plant")
    record Crop(
            Grain kind,
            @Was("plantedAt") long sownAt,
            @Default("100") int health) {}

    record Stamina(int points) {}

    record Weather(String sky) {}

    private static RoomType.Builder next() {
        return game().components(Crop.class)
                .dropped("Crop.wet")
                .added(Player.class, new Stamina(10))
                .added(new Weather("clear"));
    }

    @Test
    void aTypeAFieldAndAConstantLoadUnderTheirNewNames() {
        assertThat(Build.of(next()).load(saveOf(new Plant(Seed.RYE, 7, true))).firstEntity())
                .containsExactly(new Crop(Grain.MAIZE, 7, 100));
    }

    @Test
    void aRenamedEffectKeepsItsTimers() {
        Build before = Build.of(game().effect(Plant.class, (world, plant) -> {}));
        before.world().after(Duration.ZERO, new Plant(Seed.BARLEY, 7, true));
        List<Crop> fired = new ArrayList<>();
        Build.of(next().effect(Crop.class, (world, crop) -> fired.add(crop)))
                .load(before.save())
                .tick(1);
        assertThat(fired).containsExactly(new Crop(Grain.BARLEY, 7, 100));
    }

    @Test
    void eachOfSeveralFormerNamesIsFoundAtAnyDepth() {
        record Inner(int first) {}
        record Middle(int second) {}
        record Latest(@Was({"second", "first"}) int third) {}
        record A(Map<String, Optional<Inner>> all) {}
        record B(Map<String, Optional<Middle>> all) {}
        @Was({"B", "A"})
        record C(Map<String, Optional<Latest>> all) {}
        for (Record saved : List.of(
                new A(Map.of("k", Optional.of(new Inner(4)))), new B(Map.of("k", Optional.of(new Middle(4)))))) {
            assertThat(Build.of(game().components(C.class)).load(saveOf(saved)).firstEntity())
                    .containsExactly(new C(Map.of("k", Optional.of(new Latest(4)))));
        }
    }

    @Test
    void aSaveWithBothNamesOfAFieldIsRefused() {
        @Wire(name = "Crop")
        record Both(long plantedAt, long sownAt) {}
        assertThat(problemsOf(next(), saveOf(new Both(1, 2))))
                .singleElement()
                .asString()
                .startsWith("Crop.plantedAt would be lost");
    }

    @Test
    void constantsThatMergeNeverOverwriteAnEntryOfAMap() {
        record Barn(Map<Seed, Integer> sacks) {}
        @Wire(name = "Barn")
        record Later(Map<Grain, Integer> sacks) {}
        RoomType.Builder game = game().components(Later.class);

        assertThat(Build.of(game)
                        .load(saveOf(new Barn(Map.of(Seed.CORN, 1, Seed.BARLEY, 2))))
                        .firstEntity())
                .containsExactly(new Later(Map.of(Grain.MAIZE, 1, Grain.BARLEY, 2)));
        assertThat(problemsOf(game, saveOf(new Barn(Map.of(Seed.CORN, 1, Seed.RYE, 2)))))
                .singleElement()
                .asString()
                .startsWith("Barn.sacks: two saved keys both become MAIZE");
    }

    @Test
    void theOlderBuildRefusesWhatTheNewerOneSaved() {
        record Purse(int gold) {}
        @Wire(name = "Purse")
        record Renamed(@Was("gold") int coins) {}
        @Wire(name = "Purse")
        record Grown(int gold, int gems) {}
        RoomType.Builder older = game().components(Purse.class, Plant.class);

        assertThat(problemsOf(older, saveOf(new Renamed(500)))).anyMatch(line -> line.startsWith("Purse.coins would"));
        assertThat(problemsOf(older, saveOf(new Grown(0, 0)))).anyMatch(line -> line.startsWith("Purse.gems would"));
        assertThat(problemsOf(older, saveOf(new Crop(Grain.MAIZE, 1, 1)))).anyMatch(line -> line.startsWith("Crop, a"));
    }

    @Test
    void aFieldOfAnyPlainTypeCanHaveADefault() {
        record Hat(@Default("3") byte size, int feathers) {}
        @Wire(name = "Stamina")
        record Later(
                @Default("9") int points,
                @Default("-5000000000") long debt,
                @Default("0.125") @Precision(0.5) float speed,
                @Default("1e-3") double luck,
                @Default("true") boolean rested,
                @Default("x") char mark,
                @Default("Anon") String title,
                @Default("MAIZE") Grain food,
                @Default("2") Optional<Integer> rank,
                Hat hat) {}
        assertThat(Build.of(game().components(Later.class))
                        .load(saveOf(new Stamina(0)))
                        .firstEntity())
                .containsExactly(new Later(
                        0,
                        -5_000_000_000L,
                        0.125f,
                        1e-3,
                        true,
                        'x',
                        "Anon",
                        Grain.MAIZE,
                        Optional.of(2),
                        new Hat((byte) 3, 0)));
    }

    @Test
    void anAddedComponentIsGivenOnceToThoseWhoLackIt() {
        Build before = Build.of(game().components(Stamina.class));
        Entity ann = before.world().spawn(new Player("ann"));
        Entity bob = before.world().spawn(new Player("bob"), new Stamina(3));
        Entity rock = before.world().spawn(new Team(1));

        Build after = Build.of(next()).load(before.save());

        assertThat(after.world().get(ann, Stamina.class)).isEqualTo(new Stamina(10));
        assertThat(after.world().get(bob, Stamina.class)).isEqualTo(new Stamina(3));
        assertThat(after.world().components(rock)).containsExactly(new Team(1));
        assertThat(after.world().components(Entity.WORLD)).containsExactly(new Weather("clear"));

        after.world().remove(ann, Stamina.class);
        assertThat(Build.of(next()).load(after.save()).world().find(ann, Stamina.class))
                .isEmpty();
        @Was("Stamina")
        record Vigour(int points) {}
        RoomType.Builder third = game().components(Weather.class).added(Player.class, new Vigour(10));
        assertThat(Build.of(third).load(after.save()).world().find(ann, Vigour.class))
                .isEmpty();
    }

    @Test
    void declarationsThatContradictTheBuildAreRefusedAtOnce() {
        record Reused(@Was("gold") int coins, int gold) {}
        enum Twice {
            @Was("OLD")
            A,
            @Was("OLD")
            B
        }
        record Flag(Twice which) {}
        record Huge(@Default("300") byte size) {}
        record Listed(@Default("1") List<Integer> all) {}
        record Field(List<Stamina> workers) {}

        assertRefused(game().components(Reused.class), "Reused.coins: @Was(\"gold\") is ambiguous");
        assertRefused(game().components(Flag.class), "Flag.which: @Was(\"OLD\") is ambiguous");
        assertRefused(game().components(Crop.class, Plant.class), "another type has or had that name");
        assertRefused(game().components(Huge.class), "Huge.size: @Default(\"300\") is no value of type i8");
        assertRefused(game().components(Listed.class), "no value of type list");
        assertRefused(game().components(Field.class).dropped("Stamina.points"), "but it is still there");
        assertRefused(game().added(Plant.class, new Stamina(1)), "list it in components");
        assertRefused(game().added(new Weather(null)), "Weather.sky: null is not a value");
    }

    @Test
    void theFingerprintDiffersWheneverOneBuildCouldRefuseTheSavesOfTheOther() {
        @Wire(name = "Stamina")
        record Wider(long points) {}
        List<RoomType.Builder> builds = List.of(
                game(),
                game().components(Stamina.class),
                game().components(Wider.class),
                game().input(Stamina.class),
                game().effect(Stamina.class, (world, stamina) -> {}));
        assertThat(builds.stream().map(DeclaredChangesTest::fingerprint)).doesNotHaveDuplicates();
        assertThat(fingerprint(game().components(Stamina.class, Weather.class).tickRate(5)))
                .isEqualTo(fingerprint(game().components(Weather.class, Stamina.class)));
    }

    private static long fingerprint(RoomType.Builder game) {
        return game.build().rules().savedTypes().fingerprint();
    }

    private static void assertRefused(RoomType.Builder game, String message) {
        assertThatThrownBy(game::build)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }
}
