package io.tickwire.game;

import static io.tickwire.game.Build.game;
import static io.tickwire.game.Build.saveOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.schema.Default;
import io.tickwire.schema.Was;
import io.tickwire.schema.Wire;
import io.tickwire.schema.WireException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MigrationTest {
    record Height(int centimetres) {}

    @Wire(name = "Height")
    record HeightV1(float metres) {}

    @Wire(name = "Tallness")
    record HeightV0(int feet) {}

    record Stats(int health, int mana) {}

    record Health(int points) {}

    record Mana(int points) {}

    private static RoomType.Builder migrating() {
        return game().components(Height.class, Health.class, Mana.class)
                .migrate(HeightV1.class, Height.class, old -> new Height(Math.round(old.metres() * 100)))
                .migrate(Stats.class, Health.class, old -> new Health(old.health()))
                .migrate(Stats.class, Mana.class, old -> new Mana(old.mana()));
    }

    @Test
    void aSaveOfAnyVersionGoesThroughJustTheStepsThatItNeeds() {
        RoomType.Builder game =
                migrating().migrate(HeightV0.class, HeightV1.class, old -> new HeightV1(old.feet() * 0.3048f));
        for (Record saved : List.of(new HeightV0(6), new HeightV1(1.83f), new Height(183))) {
            assertThat(Build.of(game).load(saveOf(saved)).firstEntity()).containsExactly(new Height(183));
        }
    }

    @Test
    void twoMigrationsSplitAComponentWhateverTheOrderOfItsFields() {
        @Wire(name = "Stats")
        record Saved(int mana, int health) {}
        assertThat(Build.of(migrating()).load(saveOf(new Saved(2, 9))).firstEntity())
                .containsExactly(new Health(9), new Mana(2));
    }

    @Test
    void timersSingletonsAndDeferredSpawnsAreMigratedToo() {
        Build before = Build.of(game().components(HeightV1.class).effect(HeightV1.class, (world, height) -> {}));
        before.world().setSingleton(new HeightV1(1));
        before.world().after(Duration.ZERO, new HeightV1(2));
        before.world().deferSpawn(new HeightV1(3));
        List<Height> fired = new ArrayList<>();
        Build after = Build.of(migrating().effect(Height.class, (world, height) -> fired.add(height)))
                .load(before.save());
        after.tick(1);
        assertThat(after.world().singleton(Height.class)).isEqualTo(new Height(100));
        assertThat(fired).containsExactly(new Height(200));
        assertThat(after.firstEntity()).containsExactly(new Height(300));
    }

    @Test
    void anEnumConstantCanBeRenamed() {
        enum Before {
            RED,
            GREY
        }
        enum After {
            RED,
            GRAY
        }
        @Wire(name = "Paint")
        record Old(Before colour) {}
        record Paint(After colour) {}
        RoomType.Builder game = game().components(Paint.class)
                .migrate(
                        Old.class, Paint.class, old -> new Paint(old.colour() == Before.GREY ? After.GRAY : After.RED));
        assertThat(Build.of(game).load(saveOf(new Old(Before.GREY))).firstEntity())
                .containsExactly(new Paint(After.GRAY));
    }

    @Test
    void aVersionAfterTheMigrationStillMatchesByName() {
        @Wire(name = "Height")
        record Saved(int centimetres, boolean crouching) {}
        assertThat(Build.of(migrating().dropped("Height.crouching"))
                        .load(saveOf(new Saved(90, true)))
                        .firstEntity())
                .containsExactly(new Height(90));
    }

    @Test
    void aVersionWithMoreThanAnOldRecordIsMigratedOnceTheRestIsDropped() {
        @Wire(name = "Height")
        record Saved(float metres, boolean crouching) {}
        byte[] saved = saveOf(new Saved(1, true));
        assertUnreadable(migrating(), saved, "Height.crouching would be lost");
        assertThat(Build.of(migrating().dropped("Height.crouching")).load(saved).firstEntity())
                .containsExactly(new Height(100));
    }

    @Test
    void aMigrationIsNeverGivenAZeroForAFieldThatTheSaveLacks() {
        @Wire(name = "Stats")
        record Saved(int health) {}
        assertUnreadable(
                migrating(), saveOf(new Saved(9)), "Stats.mana is not in the save, but the migration needs it");
    }

    @Test
    void anOldRecordHasFormerNamesAndDefaultsOfItsOwn() {
        record Vitals(int hp) {}
        @Was("Vitals")
        @Wire(name = "Stats")
        record Old(@Was("hp") int health, @Default("5") int mana) {}
        RoomType.Builder game = game().components(Mana.class)
                .migrate(Old.class, Mana.class, old -> new Mana(old.health() * old.mana()));
        assertThat(Build.of(game).load(saveOf(new Vitals(9))).firstEntity()).containsExactly(new Mana(45));
    }

    @Test
    void aRenameAfterAMigrationTakesTheLaterSavesAndTheMigrationTheEarlier() {
        @Was("Height")
        record Stature(@Was("centimetres") int cm) {}
        RoomType.Builder game = game().components(Stature.class)
                .migrate(HeightV1.class, Stature.class, old -> new Stature(Math.round(old.metres() * 100)));
        for (Record saved : List.of(new HeightV1(1.83f), new Height(183), new Stature(183))) {
            assertThat(Build.of(game).load(saveOf(saved)).firstEntity()).containsExactly(new Stature(183));
        }
    }

    @Test
    void aMigrationThatLeadsFromAComponentToAnEffectLosesNothingUnasked() {
        assertUnreadable(
                game().effect(Mana.class, (world, mana) -> {}).migrate(Stats.class, Mana.class, old -> new Mana(1)),
                saveOf(new Stats(1, 2)),
                "Mana, a component, would be lost");
    }

    @Test
    void aMigrationNeverOverwritesAnotherComponent() {
        assertUnreadable(migrating(), saveOf(new Stats(1, 2), new Mana(3)), "both become Mana");
    }

    @Test
    void aMigrationThatThrowsIsNamed() {
        assertUnreadable(
                game().components(Mana.class).migrate(Stats.class, Mana.class, old -> new Mana(1 / old.mana())),
                saveOf(new Stats(1, 0)),
                "the migration from Stats to Mana failed with java.lang.ArithmeticException");
    }

    @Test
    void mistakesInTheDeclarationAreRefusedAtBuild() {
        @Wire(name = "Height")
        record SameShape(int centimetres) {}
        @Wire(name = "Height")
        record Twin(float metres) {}
        record Unsupported(Object values) {}

        assertRefused(
                migrating().migrate(SameShape.class, Height.class, old -> new Height(0)),
                "rename the field or the type");
        assertRefused(migrating().migrate(Health.class, Mana.class, old -> new Mana(0)), "would never apply");
        assertRefused(migrating().migrate(Twin.class, Height.class, old -> new Height(0)), "same name and fields");
        assertRefused(migrating().migrate(Stats.class, Mana.class, old -> new Mana(0)), "a second way to");
        assertRefused(migrating().migrate(Unsupported.class, Mana.class, old -> new Mana(0)), "Unsupported.values");
        assertRefused(game().migrate(Stats.class, Mana.class, old -> new Mana(0)), "leads nowhere");
        assertRefused(
                game().migrate(Health.class, Mana.class, old -> new Mana(0))
                        .migrate(Mana.class, Health.class, old -> new Health(0)),
                "closes a circle");
        assertRefused(
                migrating().effect(Health.class, (world, health) -> {}).effect(Mana.class, (world, mana) -> {}),
                "several effects");
    }

    private static void assertUnreadable(RoomType.Builder game, byte[] saved, String message) {
        assertThatThrownBy(() -> Build.of(game).load(saved))
                .isInstanceOf(WireException.class)
                .hasMessageContaining(message);
    }

    private static void assertRefused(RoomType.Builder game, String message) {
        assertThatThrownBy(game::build)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }
}
