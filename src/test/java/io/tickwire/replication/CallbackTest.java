package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import io.tickwire.replication.Props.Label;
import io.tickwire.replication.Props.Personal;
import io.tickwire.replication.Props.Position;
import io.tickwire.testkit.TestPlayer;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallbackTest {
    private final Stage stage = new Stage(Props.openGame().visibility(Visibility.owner(Personal.class)));
    private final World world = stage.world;
    private final TestPlayer ann = stage.join("ann");

    @Test
    void callbacksRunOnceTheWholeMessageIsApplied() {
        Entity changed = world.spawn(new Label("before"));
        Entity doomed = world.spawn(new Label("doomed"));
        stage.tick();
        List<String> calls = Props.callbacks(ann, Label.class);
        ann.client().onEnter(Position.class, (entity, at) -> stage.assertEqual(ann));
        ann.client().onChange(Label.class, (entity, before, after) -> stage.assertEqual(ann));
        ann.client().onExit(Label.class, (entity, last, why) -> stage.assertEqual(ann));
        world.attach(changed, world.spawn(new Label("new"), new Position(1, 1)));
        world.set(changed, new Label("after"));
        world.destroy(doomed);
        stage.tick();

        assertThat(calls)
                .containsExactly(
                        "DESTROYED Label[text=doomed]",
                        "change Label[text=before] Label[text=after]",
                        "enter Label[text=new]");
    }

    @Test
    void anExitSaysWhy() {
        Entity destroyed = world.spawn(new Label("a"));
        Entity hidden = world.spawn(new Label("b"));
        Entity stripped = world.spawn(new Label("c"));
        stage.tick();
        List<String> calls = Props.callbacks(ann, Label.class);
        world.destroy(destroyed);
        world.set(hidden, new Personal());
        world.remove(stripped, Label.class);
        stage.tick();

        assertThat(calls).containsExactly("DESTROYED Label[text=a]", "HIDDEN Label[text=b]", "REMOVED Label[text=c]");
    }

    @Test
    void aFullStateCallsBackOnlyForRealDifferences() {
        world.spawn(new Label("same"));
        Entity changed = world.spawn(new Label("before"));
        Entity gone = world.spawn(new Label("gone"));
        stage.tick();
        List<String> calls = Props.callbacks(ann, Label.class);
        ann.drop();
        world.set(changed, new Label("after"));
        world.destroy(gone);
        world.spawn(new Label("new"));
        stage.tick();
        ann.reconnect();

        assertThat(calls)
                .containsExactly(
                        "UNKNOWN Label[text=gone]",
                        "change Label[text=before] Label[text=after]",
                        "enter Label[text=new]");
    }

    @Test
    void aCallbackThatThrowsCostsNoOtherItsCall() {
        ann.client().onEnter(Position.class, (entity, at) -> {
            throw new IllegalStateException("from the game");
        });
        List<String> calls = Props.callbacks(ann, Label.class);
        world.spawn(new Position(0, 0), new Label("later"));

        assertThatThrownBy(stage::tick).hasMessage("from the game");
        ann.client().poll();
        assertThat(calls).containsExactly("enter Label[text=later]");
    }
}
