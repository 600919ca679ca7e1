package io.tickwire.room.world;

import io.tickwire.Internal;
import io.tickwire.game.World;
import io.tickwire.room.context.CallExecutor;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.Telemetry;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;

/** Slow work that runs off the tick, and whose outcome comes back on it. */
@Internal
public final class ServiceCalls {
    public static final int MAX_IN_FLIGHT = 1024;

    private static final System.Logger LOG = System.getLogger(ServiceCalls.class.getName());

    /** Cancelling one interrupts its work, or keeps that from ever starting. */
    private final class Call<T> extends FutureTask<T> {
        final long deadline = world.tick() + world.ticks(CallExecutor.TIMEOUT);
        private final BiConsumer<World, T> onResult;
        private final BiConsumer<World, Throwable> onFailure;

        Call(Callable<T> work, BiConsumer<World, T> onResult, BiConsumer<World, Throwable> onFailure) {
            super(work);
            this.onResult = onResult;
            this.onFailure = onFailure;
        }

        void submit() {
            try {
                if (!isDone()) {
                    executor.execute(setup.id(), this);
                }
            } catch (RejectedExecutionException rejected) {
                setException(rejected);
            }
        }

        @Override
        protected void setException(Throwable failure) {
            if (failure instanceof OutOfMemoryError) {
                telemetry.threw(setup.type().name(), failure);
            }
            super.setException(failure);
        }

        @Override
        protected void done() {
            if (isCancelled()) {
                LOG.log(Level.WARNING, "A call of room " + setup.id() + " did not end in time, and is cancelled");
                telemetry.callTimedOut(setup.type().name());
            }
        }

        void report() {
            T result;
            try {
                result = get();
            } catch (ExecutionException failed) {
                onFailure.accept(world, Objects.requireNonNull(failed.getCause()));
                return;
            } catch (CancellationException | InterruptedException late) {
                onFailure.accept(
                        world, new TimeoutException("No result after " + CallExecutor.TIMEOUT.toSeconds() + " s"));
                return;
            }
            onResult.accept(world, result);
        }
    }

    private final RoomSetup setup;
    private final World world;
    private final CallExecutor executor;
    private final Telemetry telemetry;
    private List<Call<?>> inFlight = new ArrayList<>();
    private CompletableFuture<Void> submitted = CompletableFuture.completedFuture(null);

    public ServiceCalls(RoomSetup setup, World world, CallExecutor executor, Telemetry telemetry) {
        this.setup = setup;
        this.world = world;
        this.executor = executor;
        this.telemetry = telemetry;
    }

    /** For work that tells nobody outside the room anything. */
    public <T> void start(Callable<T> work, BiConsumer<World, T> onResult, BiConsumer<World, Throwable> onFailure) {
        track(work, onResult, onFailure).submit();
    }

    /** The work starts when the save is made, even if the room has stopped by then, and never if it is not. */
    public <T> void startAfter(
            CompletableFuture<Void> save,
            Callable<T> work,
            BiConsumer<World, T> onResult,
            BiConsumer<World, Throwable> onFailure) {
        Call<T> call = track(work, onResult, onFailure);
        // One after another, since a future runs what depends on it in no fixed order.
        submitted = submitted.thenCompose(earlier -> save).thenRun(call::submit);
    }

    public boolean isEmpty() {
        return inFlight.isEmpty();
    }

    /** Runs the callbacks of the calls that have ended, in the order in which they were made. */
    public void complete() {
        if (inFlight.isEmpty()) {
            return;
        }
        List<Call<?>> calls = inFlight;
        inFlight = new ArrayList<>();
        for (Call<?> call : calls) {
            if (world.tick() >= call.deadline) {
                call.cancel(true);
            }
            if (call.isDone()) {
                call.report();
            } else {
                inFlight.add(call);
            }
        }
    }

    private <T> Call<T> track(Callable<T> work, BiConsumer<World, T> onResult, BiConsumer<World, Throwable> onFailure) {
        Call<T> call = new Call<>(work, onResult, onFailure);
        inFlight.add(call);
        if (inFlight.size() > MAX_IN_FLIGHT) {
            call.setException(
                    new RejectedExecutionException("A room has at most " + MAX_IN_FLIGHT + " calls under way"));
        }
        return call;
    }
}
