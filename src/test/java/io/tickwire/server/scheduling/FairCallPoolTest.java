package io.tickwire.server.scheduling;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.room.context.CallExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // What has run is in the list.
class FairCallPoolTest {
    private static final int THREADS = 4;

    private long now;
    private final List<Runnable> threads = new ArrayList<>();
    private final List<String> ran = new ArrayList<>();
    private final FairCallPool pool = new FairCallPool(threads::add, THREADS, 10, () -> now);

    private FutureTask<Boolean> call(String room) {
        FutureTask<Boolean> call = new FutureTask<>(() -> ran.add(room));
        pool.execute(room, call);
        return call;
    }

    private void pass(Duration time) {
        now += time.toNanos();
        pool.check();
    }

    private void runAll() {
        while (!threads.isEmpty()) {
            threads.remove(0).run();
        }
    }

    @Test
    void oneRoomTakesAtMostHalfOfTheThreadsHoweverLongItsCallsHang() {
        IntStream.range(0, 10).forEach(i -> call("bad"));
        pass(ofSeconds(10));
        assertThat(threads).hasSize(THREADS / 2);

        call("good");

        threads.remove(THREADS / 2).run();
        assertThat(ran).containsExactly("good");
    }

    @Test
    void roomsTakeTurns() {
        Stream.of("a", "a", "b", "b", "a", "a", "a", "c", "d").forEach(this::call);

        runAll();

        assertThat(ran).containsExactly("a", "a", "b", "b", "c", "d", "a", "a", "a");
    }

    @Test
    void slowCallsOfManyRoomsDelayOthersByASecondUntilTheLimit() {
        IntStream.range(0, THREADS).forEach(i -> call("bad" + i));
        call("good");
        assertThat(threads).hasSize(THREADS);

        pass(FairCallPool.SLOW);
        assertThat(threads).hasSize(THREADS + 1);

        for (int i = 0; i < 1000; i++) {
            call("more" + i);
            pass(FairCallPool.SLOW);
        }
        assertThat(threads).hasSize(THREADS * FairCallPool.MAX_GROWTH);
    }

    @Test
    void aCallNeverStartsAfterItsDeadline() {
        List<FutureTask<Boolean>> calls =
                Stream.of("a", "a", "a").map(this::call).toList();
        now += CallExecutor.TIMEOUT.toNanos();

        runAll();

        assertThat(ran).hasSize(2);
        assertThat(calls.get(2).isCancelled()).isTrue();
    }

    @Test
    void aCallThatRunsIsInterruptedAtItsDeadline() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        pool.execute("a", new FutureTask<>(() -> {
            started.countDown();
            return new CountDownLatch(1).await(1, TimeUnit.DAYS);
        }));
        Thread thread = new Thread(threads.get(0));
        thread.setDaemon(true);
        thread.start();
        started.await();

        pass(CallExecutor.TIMEOUT);

        thread.join(60_000);
        assertThat(thread.isAlive()).isFalse();
    }

    @Test
    void aFullQueueRefusesOnlyRoomsThatHaveCallsInIt() {
        IntStream.range(0, 12).forEach(i -> call("bad"));

        assertThatThrownBy(() -> call("bad")).isInstanceOf(RejectedExecutionException.class);
        call("good");
        runAll();
        assertThat(ran).hasSize(13);
    }
}
