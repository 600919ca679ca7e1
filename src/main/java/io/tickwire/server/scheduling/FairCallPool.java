package io.tickwire.server.scheduling;

import io.tickwire.Internal;
import io.tickwire.room.context.CallExecutor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Shares threads among the rooms' service calls, so that calls which hang cost only their own room. Rooms take turns, none
 * has more than half of the threads, and a call that is slow is given an extra thread to keep. Safe for any thread.
 */
@Internal
public final class FairCallPool implements CallExecutor {

    static final Duration SLOW = Duration.ofSeconds(1);

    /** The most threads in all, slow calls included, as a multiple of the usual number. */
    static final int MAX_GROWTH = 32;

    private static final class Job {
        final Lane lane;
        final RunnableFuture<?> call;
        final long queuedAt;
        long startedAt;
        boolean slow;

        Job(Lane lane, RunnableFuture<?> call, long queuedAt) {
            this.lane = lane;
            this.call = call;
            this.queuedAt = queuedAt;
        }
    }

    /** One room's calls. */
    private static final class Lane {
        final String roomId;
        final Deque<Job> queued = new ArrayDeque<>();
        int running;

        Lane(String roomId) {
            this.roomId = roomId;
        }
    }

    private final Executor threads;
    private final int size;
    private final int maxQueued;
    private final LongSupplier clock;
    private final Map<String, Lane> lanes = new HashMap<>();

    /** The lanes that have a call waiting and are below their share, in the order of their turns. */
    private final Set<Lane> turns = new LinkedHashSet<>();

    private final Set<Job> running = new HashSet<>();
    private int slow;
    private int queued;
    private boolean stopping;

    /** @param threads starts each task at once, however many there are */
    public FairCallPool(Executor threads, int size, int maxQueued, LongSupplier clock) {
        this.threads = threads;
        this.size = size;
        this.maxQueued = maxQueued;
        this.clock = clock;
    }

    @Override
    public synchronized void execute(String roomId, RunnableFuture<?> call) {
        if (stopping) {
            throw new RejectedExecutionException("The server is stopping");
        }
        Lane lane = lanes.computeIfAbsent(roomId, Lane::new);
        // A room with nothing waiting is not refused for what others have queued.
        if (queued >= maxQueued && !lane.queued.isEmpty()) {
            throw new RejectedExecutionException(maxQueued + " calls are waiting already");
        }
        lane.queued.add(new Job(lane, call, clock.getAsLong()));
        queued++;
        review(lane);
        dispatch();
    }

    /** Cancels the calls that are late, and makes up for the threads that slow ones hold. Call it several times a second. */
    public synchronized void check() {
        long now = clock.getAsLong();
        for (Job job : running) {
            if (!job.slow && now - job.startedAt >= SLOW.toNanos()) {
                job.slow = true;
                slow++;
            }
            cancelIfLate(job);
        }
        for (Lane lane : List.copyOf(lanes.values())) {
            for (Job first; (first = lane.queued.peek()) != null && isOver(first); queued--) {
                lane.queued.remove();
            }
            review(lane);
        }
        dispatch();
    }

    /** Takes no more calls, gives the others this long to end, and cancels the rest. A game's last act is often a call. */
    public synchronized void finish(Duration patience) throws InterruptedException {
        stopping = true;
        long deadline = clock.getAsLong() + patience.toNanos();
        try {
            while (!lanes.isEmpty() && deadline - clock.getAsLong() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - clock.getAsLong());
            }
        } finally {
            lanes.values().forEach(lane -> lane.queued.forEach(job -> job.call.cancel(true)));
            running.forEach(job -> job.call.cancel(true));
        }
    }

    private boolean isOver(Job job) {
        cancelIfLate(job);
        return job.call.isDone();
    }

    private void cancelIfLate(Job job) {
        if (clock.getAsLong() - job.queuedAt >= TIMEOUT.toNanos()) {
            job.call.cancel(true);
        }
    }

    private void dispatch() {
        while (!turns.isEmpty() && running.size() - slow < size && running.size() < size * MAX_GROWTH) {
            Lane lane = turns.iterator().next();
            turns.remove(lane);
            Job job = lane.queued.remove();
            queued--;
            if (!isOver(job)) {
                start(job);
            }
            review(lane);
        }
    }

    private void start(Job job) {
        job.startedAt = clock.getAsLong();
        job.lane.running++;
        running.add(job);
        threads.execute(() -> {
            job.call.run();
            ended(job);
        });
    }

    private synchronized void ended(Job job) {
        running.remove(job);
        slow -= job.slow ? 1 : 0;
        job.lane.running--;
        review(job.lane);
        dispatch();
        notifyAll();
    }

    /** Keeps {@link #turns} and {@link #lanes} true of a lane that has changed. */
    private void review(Lane lane) {
        if (!lane.queued.isEmpty() && lane.running < (size + 1) / 2) {
            turns.add(lane);
        } else {
            turns.remove(lane);
        }
        if (lane.queued.isEmpty() && lane.running == 0) {
            lanes.remove(lane.roomId);
        }
    }
}
