package io.tickwire.server.scheduling;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.GameSystem;
import io.tickwire.game.RoomType;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.Room;
import io.tickwire.room.RoomFactory;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.Telemetry;
import io.tickwire.testkit.Tally;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class TickSchedulerTest {
    private static final long MILLI = 1_000_000;
    private static final Validator VALIDATOR =
            Validation.buildDefaultValidatorFactory().getValidator();

    /** Close to overflow, as {@code System.nanoTime} may be. */
    private final AtomicLong clock = new AtomicLong(Long.MAX_VALUE - 500 * MILLI);

    private final Tally tally = new Tally();
    private final TickScheduler scheduler = new TickScheduler(clock::get, tally);
    private int opened;

    private Room open(TickScheduler service, int rate, GameSystem system) {
        RoomType type = RoomType.named("any").tickRate(rate).systems(system).build();
        Room room = new RoomFactory(new FullStateCache(1024), VALIDATOR, (id, call) -> call.run(), tally)
                .create(
                        new RoomSetup(
                                "r" + opened++, type, Map.of(), true, Optional.empty(), Optional.empty(), true, 1, 1),
                        CheckpointSink.NONE);
        service.schedule(room, () -> {});
        return room;
    }

    private void run(long millis) {
        for (long end = clock.get() + millis * MILLI; end - clock.get() > 0; ) {
            long wait = scheduler.tickDue();
            clock.addAndGet(Math.min(wait, end - clock.get()));
        }
    }

    @Test
    void eachRoomKeepsItsOwnRateWithNoDriftThoughTicksTakeTime() {
        List<Room> rooms = Stream.of(7, 30, 120)
                .map(rate -> open(scheduler, rate, world -> clock.addAndGet(MILLI)))
                .toList();
        run(600_000);
        assertThat(rooms).extracting(room -> room.status().tick()).containsExactly(4200L, 18_000L, 72_000L);
        assertThat(tally.overruns).isZero();
        assertThat(scheduler.tickTime(rooms.get(0))).isBetween(Duration.ofNanos(MILLI - 10), ofMillis(1));
    }

    @Test
    void roomsThatOpenTogetherTickAtDifferentTimes() {
        long start = clock.get();
        int[] fifths = new int[5];
        IntStream.range(0, 100)
                .forEach(i -> open(scheduler, 10, world -> fifths[(int) ((clock.get() - start) / (20 * MILLI))]++));
        run(100);
        assertThat(Arrays.stream(fifths)).allMatch(count -> count >= 18 && count <= 22);
    }

    @Test
    void roomsThatOpenAtAnyTimeShareAFewPhases() {
        Set<Long> instants = new HashSet<>();
        for (int i = 0; i < 40; i++) {
            open(scheduler, 30, world -> instants.add(clock.get()));
            run(7);
        }
        instants.clear();
        run(1000);
        assertThat(instants).hasSize(8 * 30);
    }

    @Test
    void aShortDelayIsCaughtUpAndALongOneGivenUp() {
        Room room = open(scheduler, 10, world -> {});
        scheduler.tickDue();
        clock.addAndGet(400 * MILLI);
        scheduler.tickDue();
        assertThat(room.status().tick()).isEqualTo(5);
        clock.addAndGet(60_000 * MILLI);
        scheduler.tickDue();
        assertThat(room.status().tick()).isBetween(6L, 6L + TickScheduler.MAX_CATCH_UP_TICKS);
        assertThat(tally.overruns).isPositive();
    }

    @Test
    void aRoomThatGetsNoThreadShowsAsStuckUntilItGoesOn() {
        List<String> seen = new ArrayList<>();
        open(scheduler, 10, world -> {
            if (world.tick() == 2) {
                clock.addAndGet(6000 * MILLI);
                seen.addAll(scheduler.stuckRooms(ofSeconds(5)));
            }
        });
        open(scheduler, 10, world -> {});
        run(7000);
        assertThat(seen).containsExactly("r1");
        assertThat(scheduler.stuckRooms(ofSeconds(5))).isEmpty();
    }

    @Test
    void onRealThreadsABlockedRoomHoldsUpNoOtherAndHasOneWriter() throws InterruptedException {
        TickScheduler real = new TickScheduler(System::nanoTime, new Telemetry() {});
        CompletableFuture<Void> release = new CompletableFuture<>();
        AtomicInteger entered = new AtomicInteger();
        CountDownLatch others = new CountDownLatch(20);
        open(real, 120, world -> {
            entered.incrementAndGet();
            release.join();
        });
        open(real, 120, world -> {
            if (entered.get() > 0) {
                others.countDown();
            }
        });
        TickThreads threads = TickThreads.start(real, 3, Duration.ofSeconds(10));
        try {
            assertThat(others.await(1, TimeUnit.MINUTES)).isTrue();
            assertThat(entered).hasValue(1);
        } finally {
            threads.close();
            release.complete(null);
        }
    }

    @Test
    void roomsThatHangOnEveryThreadAreGivenUpAlone() throws InterruptedException {
        TickScheduler real = new TickScheduler(System::nanoTime, new Telemetry() {});
        CompletableFuture<Void> release = new CompletableFuture<>();
        CountDownLatch hanging = new CountDownLatch(2);
        List<Room> hung = Stream.generate(() -> open(real, 120, world -> {
                    if (world.tick() == 3) {
                        hanging.countDown();
                        release.join();
                    }
                }))
                .limit(2)
                .toList();
        Semaphore ticks = new Semaphore(0);
        Room sound = open(real, 120, world -> ticks.release());
        try (TickThreads threads = TickThreads.start(real, 2, ofSeconds(1))) {
            assertThat(hanging.await(1, TimeUnit.MINUTES)).isTrue();
            ticks.drainPermits();

            IntStream.range(0, TickThreads.CHECKS_TO_REPLACE).forEach(i -> threads.check());
            assertThat(ticks.tryAcquire(5, 1, TimeUnit.MINUTES)).isTrue();
            assertThat(hung).allMatch(room -> room.failure().isEmpty());
            // Each after a tick of the sound room, which therefore never seems slow.
            for (int i = 0; i < 20; i++) {
                ticks.drainPermits();
                ticks.acquire();
                threads.check();
            }

            assertThat(hung)
                    .allMatch(room ->
                            room.isOver() && room.failure().orElseThrow().hung());
            assertThat(hung.get(0).failure().orElseThrow().cause()).hasStackTraceContaining("TickSchedulerTest");
            assertThat(sound.failure()).isEmpty();
            assertThat(real.stuckRooms(ofSeconds(30))).isEmpty();
        } finally {
            release.complete(null);
        }
    }

    @Test
    void aTickThatWaitsPastTheLimitIsInterruptedAndFailsLikeOneThatThrows() throws InterruptedException {
        TickScheduler real = new TickScheduler(System::nanoTime, new Telemetry() {});
        CountDownLatch waiting = new CountDownLatch(1);
        Room room = open(real, 120, world -> {
            waiting.countDown();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        try (TickThreads threads = TickThreads.start(real, 1, ofSeconds(1))) {
            waiting.await();
            IntStream.range(0, 10).forEach(i -> threads.check());

            Awaitility.await().atMost(ofMinutes(1)).until(room::isOver);
            assertThat(room.failure().orElseThrow().hung()).isFalse();
        }
    }
}
