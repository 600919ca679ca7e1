package io.tickwire.demo.arena;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.browser.NodeModule;
import io.tickwire.browser.NodeModule.Call;
import io.tickwire.demo.arena.Parts.Move;
import io.tickwire.demo.arena.Parts.Position;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MovementTest {
    @Test
    void aShotStartsAtTheFightersEdgeAndFlies720ASecond() {
        assertThat(Movement.muzzle(new Position(100, 100), 0)).isEqualTo(new Position(116, 100));
        assertThat(Movement.fly(new Position(100, 100), (float) (Math.PI / 2), 0.5))
                .isEqualTo(new Position(100, 460));
    }

    @Test
    void movementEndsOnASixteenth() {
        assertThat(Movement.step(new Position(100.01f, 100), new Move(1, 1, 0, false), Field.STANDARD, 1.0 / 30))
                .isEqualTo(new Position(105.6875f, 105.6875f));
    }

    @Test
    void nodeComputesWhatTheServerDoes(@TempDir Path directory) throws Exception {
        Random random = new Random(5);
        List<Call> calls = new ArrayList<>();
        for (int i = 0; i < 4000; i++) {
            Position from = new Position(random.nextFloat(1600), random.nextFloat(1000));
            float angle = random.nextFloat(-3.2f, 3.2f);
            double dt = 1.0 / random.nextInt(10, 121);
            Move move = new Move(random.nextInt(-1, 2), random.nextInt(-1, 2), angle, false);
            calls.add(Call.of("step", from, move, Field.STANDARD, dt));
            calls.add(Call.of("fly", from, angle, dt));
            calls.add(Call.of("muzzle", from, angle));
        }

        assertThat(NodeModule.compile(Movement.class, directory).differences(calls))
                .isEmpty();
    }
}
