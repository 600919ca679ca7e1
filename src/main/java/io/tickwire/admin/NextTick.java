package io.tickwire.admin;

import io.tickwire.cluster.Cluster;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Holds a request's thread until a room's tick has carried out its order. */
final class NextTick {
    private static final Duration TICK_TIMEOUT = Duration.ofSeconds(5);

    private NextTick() {}

    static <T> T await(Room room, CompletableFuture<T> outcome) {
        Optional<T> result;
        try {
            result = await(outcome, TICK_TIMEOUT);
        } catch (Refusal refusal) {
            // The room left before it took the order, which can therefore follow it.
            throw refusal.code().equals(Code.UNAVAILABLE) ? Cluster.roomInTransit() : refusal;
        }
        return result.orElseThrow(() -> {
            // Spares the room a report that nobody will read. The order itself stays.
            outcome.cancel(false);
            return new Refusal(
                    Code.TIMEOUT,
                    "Room " + room.setup().id() + " finished no tick in " + TICK_TIMEOUT.toSeconds()
                            + " seconds; the order takes effect if it ticks again");
        });
    }

    /** Empty if the time runs out. */
    static <T> Optional<T> await(CompletableFuture<T> outcome, Duration timeout) {
        try {
            return Optional.of(outcome.get(timeout.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : new IllegalStateException(e);
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(Reason.SHUTDOWN, "The server is stopping");
        }
    }
}
