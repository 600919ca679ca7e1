package io.tickwire.game;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Note;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimersAndEffectsTest {
    record Again() {}

    private final List<String> log = new ArrayList<>();
    private final TestRoom room = TestServer.of(Purse.game()
                    .effectBudget(3)
                    .effect(Note.class, (world, note) -> log.add(note.text() + "@" + world.tick()))
                    .effect(Again.class, (world, again) -> world.defer(again))
                    .systems(world -> world.find(Entity.WORLD, Coins.class).ifPresent(coins -> log.add("system")))
                    .build())
            .open("purse");
    private final World world = room.world();

    @Test
    void timersFireByTimeAndThenByOrderOfRequest() {
        world.after(ofMillis(450), new Note("c"));
        world.after(ofMillis(500), new Note("d"));
        world.after(ofMillis(200), new Note("b"));
        world.after(Duration.ZERO, new Note("a"));
        world.after(ChronoUnit.FOREVER.getDuration(), new Note("never"));
        room.tick(10);
        assertThat(log).containsExactly("a@2", "b@3", "c@6", "d@6");
    }

    @Test
    void theClockTheDiceAndTheTimersAreNotAmongTheSingletonsThatAGameSees() {
        world.after(ofSeconds(1), new Note("later"));
        world.setSingleton(new Coins(3));
        assertThat(world.components(Entity.WORLD)).containsExactly(new Coins(3));
    }

    @Test
    void aTimerCanBeCancelledOnceAndOnlyBeforeItFires() {
        Timer stopped = world.after(ofMillis(100), new Note("stopped"));
        Timer fired = world.after(ofMillis(100), new Note("fired"));
        assertThat(world.cancel(stopped)).isTrue();
        room.tick(1);
        assertThat(log).containsExactly("fired@2");
        assertThat(world.cancel(stopped) || world.cancel(fired)).isFalse();
    }

    @Test
    void aSnapshotBringsBackTimeTimersEffectsAndDice() {
        world.after(ofMillis(300), new Note("timer"));
        world.defer(new Note("effect"));
        Snapshot snapshot = world.snapshot();
        long roll = world.random().nextLong();
        room.tick(5);
        world.restore(snapshot);
        assertThat(world.random().nextLong()).isEqualTo(roll);
        room.tick(5);
        assertThat(log).containsExactly("effect@2", "timer@4", "effect@2", "timer@4");
    }

    @Test
    void timersComeBeforeTheSystemsAndEffectsAfter() {
        world.setSingleton(new Coins(0));
        world.defer(new Note("effect"));
        world.after(Duration.ZERO, new Note("timer"));
        room.tick(1);
        assertThat(log).containsExactly("timer@2", "system", "effect@2");
    }

    @Test
    void theBudgetSpreadsABurstInOrder() {
        IntStream.range(0, 7).forEach(i -> world.deferSpawn(new Coins(i)));
        for (int expected : List.of(3, 6, 7)) {
            room.tick(1);
            assertThat(world.size()).isEqualTo(expected);
        }
        assertThat(world.entities())
                .extracting(entity -> world.get(entity, Coins.class).count())
                .isSorted();
    }

    @Test
    void anEndlessChainNeitherHangsTheTickNorStarvesOthers() {
        world.defer(new Again());
        room.tick(2);
        world.defer(new Note("other"));
        room.tick(1);
        assertThat(log).containsExactly("other@4");
    }

    @Test
    void anEffectWithNoHandlerIsRefusedWhereItIsAskedFor() {
        assertThatThrownBy(() -> world.defer(new Coins(1))).hasMessageContainingAll("Coins", "effect(...)");
    }

    @Test
    void theTimerQueueHasALimit() {
        IntStream.range(0, TimerQueue.MAX_SIZE).forEach(i -> world.after(ofSeconds(i), new Again()));
        assertThatThrownBy(() -> world.defer(new Again())).hasMessageContaining("at most 100000");
    }
}
