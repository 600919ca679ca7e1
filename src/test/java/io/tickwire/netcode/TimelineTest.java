package io.tickwire.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.ComponentType;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityStore;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
    record Position(double x) {}

    private final EntityStore world = new EntityStore(List.of(ComponentType.plain(Position.class)));
    private final NetcodeSettings settings = new NetcodeSettings(world, List.of(Position.class));
    private final Timeline timeline = new Timeline(settings, 30);

    @Test
    void overSkippedTicksATeleportIsJudgedByTheMoveOfOneTick() {
        settings.interpolate(Position.class).teleportBeyond(10);
        Entity runner = world.spawn(new Position(0));
        Entity jumper = world.spawn(new Position(0));
        timeline.record(1, world.snapshot(), false);
        world.set(runner, new Position(40));
        world.set(jumper, new Position(41));
        timeline.record(5, world.snapshot(), false);

        assertThat(List.of(x(runner, 3), x(runner, 5), x(runner, 6))).containsExactly(20.0, 40.0, 50.0);
        assertThat(List.of(x(jumper, 3), x(jumper, 5), x(jumper, 6))).containsExactly(0.0, 41.0, 41.0);
    }

    private double x(Entity entity, double tick) {
        return timeline.at(tick).get(entity, Position.class).x();
    }
}
