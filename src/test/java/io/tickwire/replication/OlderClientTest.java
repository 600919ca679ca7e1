package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.client.ClientRoom;
import io.tickwire.client.JoinedRoom;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Refusal;
import io.tickwire.replication.Props.Bang;
import io.tickwire.replication.Props.Label;
import io.tickwire.replication.Props.Position;
import io.tickwire.schema.Wire;
import io.tickwire.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OlderClientTest {
    @Wire(name = "Position")
    record Fewer(double y) {}

    @Wire(name = "Position")
    record More(String name, float y, int z, float x) {}

    @Wire(name = "Position")
    record Changed(float x, String y) {}

    @Wire(name = "Bang")
    record Louder(int volume, String text) {}

    record Retired(int value) {}

    private final Stage stage = new Stage(Props.openGame());
    private final Entity mover = stage.world.spawn(new Position(1, 2), new Label("unknown to the client"));

    @Test
    void fieldsAndTypesThatItLacksAreSkippedAndChecksumsStillHold() {
        ClientRoom client = follow(Fewer.class, List.of());
        client.poll();

        assertThat(client.world().components(mover)).containsExactly(new Fewer(4.5));
        assertThat(client.state()).isEqualTo(JoinedRoom.State.LIVE);
        assertThat(client.stats().resyncs()).isZero();
    }

    @Test
    void fieldsThatTheServerLacksAreZeroAndTheRestMatchByName() {
        ClientRoom client = follow(More.class, List.of(Retired.class));
        List<Louder> events = new ArrayList<>();
        client.onEvent(Louder.class, (entity, event) -> events.add(event));
        client.poll();

        assertThat(client.world().components(mover)).containsExactly(new More("", 4.5f, 0, 3));
        assertThat(events).containsExactly(new Louder(0, "boom"));
    }

    @Test
    void aChangeToAFieldThatItLacksIsNoChange() {
        ClientRoom client = follow(Fewer.class, List.of());
        List<Fewer> changes = new ArrayList<>();
        client.onChange(Fewer.class, (entity, before, after) -> changes.add(after));
        client.poll();

        assertThat(changes).containsExactly(new Fewer(4.5));
    }

    @Test
    void aFieldOfAnotherTypeRefusesTheJoinAndIsNamed() {
        ClientRoom client = follow(Changed.class, List.of());

        assertThatThrownBy(client::pollUntilJoined)
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("Position.y: its type has changed");
    }

    private ClientRoom follow(Class<? extends Record> position, List<Class<? extends Record>> others) {
        TestPlayer ann = stage.join("ann");
        stage.world.set(mover, new Position(3, 2));
        stage.tick();
        stage.world.set(mover, new Position(3, 4.5f));
        stage.world.emit(new Bang("boom"));
        stage.pass(6);
        List<Class<? extends Record>> components = new ArrayList<>(others);
        components.add(position);
        return new Playback(ann, components).client;
    }
}
