package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.RoomState;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.world.ServiceCalls;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ServiceCallsTest {
    private final List<Runnable> work = new ArrayList<>();
    private final List<Object> outcomes = new ArrayList<>();

    private Room room(RoomType.Builder game) {
        RoomFactory factory = new RoomFactory(
                new FullStateCache(1024),
                jakarta.validation.Validation.buildDefaultValidatorFactory().getValidator(),
                (id, call) -> work.add(call),
                new Tally());
        return factory.create(
                new RoomSetup("r", game.build(), Map.of(), true, Optional.empty(), Optional.empty(), true, 1, 1),
                CheckpointSink.NONE);
    }

    private void call(World world, Callable<Object> slow) {
        world.call(slow, (later, result) -> outcomes.add(result), (later, failure) -> outcomes.add(failure.getClass()));
    }

    @Test
    void workRunsOffTheTickAndItsOutcomeComesBackOnOne() {
        Room room = room(Purse.game());
        call(room.world(), () -> "found");
        call(room.world(), () -> {
            throw new IOException();
        });
        room.tick();
        room.tick();
        work.get(1).run();
        work.get(0).run();
        assertThat(outcomes).isEmpty();
        room.tick();
        assertThat(outcomes).containsExactly("found", IOException.class);
    }

    @Test
    void aCallTimesOutOnceAndThenNeverRuns() {
        Room room = room(Purse.game());
        call(room.world(), () -> outcomes.add("late"));
        IntStream.range(0, 300).forEach(i -> room.tick());
        assertThat(outcomes).isEmpty();
        room.tick();
        work.get(0).run();
        room.tick();
        assertThat(outcomes).containsExactly(TimeoutException.class);
    }

    @Test
    void callsPastTheLimitAreRejected() {
        Room room = room(Purse.game());
        IntStream.rangeClosed(0, ServiceCalls.MAX_IN_FLIGHT).forEach(i -> call(room.world(), () -> i));
        room.tick();
        room.tick();
        assertThat(work).hasSize(ServiceCalls.MAX_IN_FLIGHT);
        assertThat(outcomes).containsExactly(RejectedExecutionException.class);
    }

    @Test
    void theCloseHookCanStillStartWork() {
        Room room = room(Purse.game().onClose((world, reason) -> call(world, () -> "saved")));
        room.world().close("over");
        room.tick();
        assertThat(room.status().state()).isEqualTo(RoomState.CLOSED);
        assertThat(work).hasSize(1);
    }
}
