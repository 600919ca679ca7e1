package io.tickwire.game;

import static io.tickwire.game.Build.game;
import static io.tickwire.game.Build.problemsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.Entity;
import io.tickwire.schema.Wire;
import io.tickwire.simulation.Op;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A held input is no saved value. */
class ChangedInputTest {
    record Steer(int dx) {}

    record Move(int dx) {}

    @Wire(name = "Steer")
    record Retyped(String dx) {}

    private static final Entity ANN = new Entity(1);
    private static final Entity BOT = new Entity(2);

    private static byte[] steering(RoomType.Builder game) {
        Build before = Build.of(game.input(Steer.class));
        before.simulation().apply(new Op.Input(before.simulation().join("ann", List.of()), new Steer(1)));
        before.world().spawn(new Player("bot"), new Steer(-1));
        return before.save();
    }

    @Test
    void anUnchangedInputStaysHeld() {
        World world = Build.of(game().input(Steer.class)).load(steering(game())).world();
        assertThat(world.get(ANN, Steer.class)).isEqualTo(new Steer(1));
        assertThat(world.get(BOT, Steer.class)).isEqualTo(new Steer(-1));
    }

    @Test
    void aRenamedOrChangedInputIsZeroForPlayersAndBots() {
        for (Record zero : new Record[] {new Move(0), new Retyped("")}) {
            World world = Build.of(game().input(zero.getClass()))
                    .load(steering(game()))
                    .world();
            assertThat(world.components(ANN)).contains(zero);
            assertThat(world.components(BOT)).containsExactly(new Player("bot"), zero);
        }
    }

    @Test
    void anAddedInputIsZeroForThoseWithASeat() {
        Build before = Build.of(game());
        before.simulation().join("ann", List.of());
        before.world().spawn(new Player("bot"));

        World world = Build.of(game().input(Move.class)).load(before.save()).world();

        assertThat(world.get(ANN, Move.class)).isEqualTo(new Move(0));
        assertThat(world.components(BOT)).containsExactly(new Player("bot"));
    }

    @Test
    void aRemovedInputNeedsNoDeclaration() {
        assertThat(Build.of(game()).load(steering(game())).world().components(BOT))
                .containsExactly(new Player("bot"));
    }

    @Test
    void anInputThatTheGameListsAsAComponentIsASavedValueAwayFromTheSeats() {
        assertThat(problemsOf(game().input(Move.class), steering(game().components(Steer.class))))
                .singleElement()
                .asString()
                .startsWith("Steer, a component, would be lost");
    }
}
