package io.tickwire.room;

import io.tickwire.game.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Slow work that runs off the tick, and whose outcome comes back on it. */
final class ServiceCalls {
    static final int MAX_IN_FLIGHT = 1024;
    static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final class Call {
        final long deadline;
        final BiConsumer<World, Throwable> onFailure;
        volatile @Nullable Runnable outcome;

        Call(long deadline, BiConsumer<World, Throwable> onFailure) {
            this.deadline = deadline;
            this.onFailure = onFailure;
        }
    }

    private final World world;
    private final Executor executor;
    private List<Call> inFlight = new ArrayList<>();

    ServiceCalls(World world, Executor executor) {
        this.world = world;
        this.executor = executor;
    }

    <T> void start(Callable<T> work, BiConsumer<World, T> onResult, BiConsumer<World, Throwable> onFailure) {
        Call call = new Call(world.tick() + world.ticks(TIMEOUT), onFailure);
        inFlight.add(call);
        try {
            if (inFlight.size() > MAX_IN_FLIGHT) {
                throw new RejectedExecutionException("A room has at most " + MAX_IN_FLIGHT + " calls under way");
            }
            executor.execute(() -> {
                try {
                    T result = work.call();
                    call.outcome = () -> onResult.accept(world, result);
                } catch (Throwable failure) {
                    call.outcome = () -> onFailure.accept(world, failure);
                }
            });
        } catch (RejectedExecutionException rejected) {
            call.outcome = () -> onFailure.accept(world, rejected);
        }
    }

    /** Runs the callbacks of the calls that have ended, in the order in which they were made. */
    void complete() {
        if (inFlight.isEmpty()) {
            return;
        }
        List<Call> calls = inFlight;
        inFlight = new ArrayList<>();
        for (Call call : calls) {
            Runnable outcome = call.outcome;
            if (outcome != null) {
                outcome.run();
            } else if (world.tick() >= call.deadline) {
                call.onFailure.accept(world, new TimeoutException("No result after " + TIMEOUT.toSeconds() + " s"));
            } else {
                inFlight.add(call);
            }
        }
    }
}
