package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Connection;
import io.tickwire.game.Reason;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.ServerMessage.Checksum;
import io.tickwire.protocol.ServerMessage.Diff;
import io.tickwire.replication.Props.Bang;
import io.tickwire.replication.Props.Eye;
import io.tickwire.replication.Props.Label;
import io.tickwire.replication.Props.Ping;
import io.tickwire.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ByteBudgetTest {
    private static final int BUDGET = 1000;
    private static final int SECONDS = 30;

    /** Each label changes on every tick and keeps its length. Marked entities are the important ones. */
    private final Stage stage = new Stage(Props.privateGame()
            .byteBudget(
                    BUDGET,
                    (world, player, entity) ->
                            world.get(player, Connection.class).connected() && world.has(entity, Eye.class) ? 10 : 1)
            .systems(world -> world.query(Label.class)
                    .forEach((entity, label) -> world.set(
                            entity,
                            new Label(String.format(
                                    Locale.ROOT, "%0" + label.text().length() + "d", world.tick()))))));

    private final World world = stage.world;
    private final TestPlayer ann = stage.join("ann");

    @Test
    void manySmallChangesTakeAboutTheBudget() {
        spawn(200, 10);
        assertThat(bytesPerSecond()).isBetween(0.8 * BUDGET, 1.2 * BUDGET);
    }

    @Test
    void changesLargerThanATicksShareAlsoTakeAboutTheBudget() {
        spawn(5, 700);
        assertThat(bytesPerSecond()).isBetween(0.8 * BUDGET, 1.2 * BUDGET);
        assertThat(ann.world().query(Label.class).entities()).hasSize(5);
    }

    @Test
    void theImportantGoFirstAndMoreOftenAndNoneStarves() {
        List<Entity> plain = spawn(100, 10);
        Entity important = world.spawn(new Label("0".repeat(10)), new Eye());
        Map<Entity, Integer> updates = new HashMap<>();
        ann.client().onChange(Label.class, (entity, before, after) -> updates.merge(entity, 1, Integer::sum));
        stage.tick();
        assertThat(ann.world().query(Label.class).entities())
                .contains(important)
                .hasSizeLessThan(20);
        stage.pass(SECONDS);

        assertThat(plain)
                .allSatisfy(entity -> assertThat(updates.get(entity)).isBetween(10, updates.get(important) / 5));
    }

    @Test
    void removalsAreNeverHeldBackAndStarveNothing() {
        Entity waiting = spawn(1, 10).get(0);
        for (int round = 0; round < 5; round++) {
            List<Entity> crowd = spawn(300, 10);
            ann.command(new Ping());
            Label before = ann.world().get(waiting, Label.class);
            crowd.forEach(world::destroy);
            stage.tick();

            assertThat(ann.world().query(Label.class).entities()).containsExactly(waiting);
            assertThat(ann.world().get(waiting, Label.class)).isNotEqualTo(before);
        }
    }

    @Test
    void checksumsHoldWhileTheClientIsBehind() {
        spawn(200, 10);
        List<ServerMessage> sent = Props.tap(ann);
        stage.pass(SECONDS);

        assertThat(Props.only(Checksum.class, sent)).hasSizeGreaterThan(4);
        assertThat(ann.world().query(Label.class).entities())
                .anyMatch(entity -> !ann.world().get(entity, Label.class).equals(world.get(entity, Label.class)));
        assertThat(ann.client().stats().resyncs()).isZero();
    }

    @Test
    void anAnswerComesAfterAllTheStateBeforeIt() {
        spawn(200, 10);
        stage.pass(1);
        CompletableFuture<Void> checked = ann.client().command(new Ping()).thenRun(() -> stage.assertFollows(ann));
        stage.tick();

        assertThat(checked).isCompleted();
    }

    @Test
    void anEntityEntersBeforeAnEventAtIt() {
        List<Entity> crowd = spawn(200, 10);
        List<Boolean> known = new ArrayList<>();
        ann.client().onEvent(Bang.class, (entity, bang) -> known.add(ann.world().exists(entity)));
        world.emitAt(crowd.get(100), new Bang(""));
        stage.tick();

        assertThat(known).containsExactly(true);
    }

    @Test
    void importanceIsNotAskedAboutAPlayerWhoHasLeft() {
        spawn(200, 10);
        world.kick(ann.entity(), "bye");
        stage.tick();

        assertThat(ann.client().closeReason().map(Reason::code)).contains(Reason.KICKED);
    }

    @Test
    void theLastStateOfAClosingRoomIsWhole() {
        spawn(200, 10);
        stage.pass(1);
        world.close("over");
        stage.tick();

        assertThat(ann.client().closeReason().map(Reason::code)).contains(Reason.FINISHED);
        stage.assertFollows(ann);
    }

    private List<Entity> spawn(int count, int bytes) {
        return Stream.generate(() -> world.spawn(new Label("0".repeat(bytes))))
                .limit(count)
                .toList();
    }

    private double bytesPerSecond() {
        List<ServerMessage> sent = Props.tap(ann);
        stage.pass(SECONDS);
        return Props.only(Diff.class, sent).stream()
                        .mapToDouble(diff -> diff.changes().length)
                        .sum()
                / SECONDS;
    }
}
