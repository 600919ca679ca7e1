package io.tickwire.admin;

import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Holds a request's thread until a room's tick has carried out its order. */
final class NextTick {
    private static final Duration TICK_TIMEOUT = Duration.ofSeconds(5);

    private NextTick() {}

    static <T> T await(Room room, CompletableFuture<T> outcome) {
        try {
            return outcome.get(TICK_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : new IllegalStateException(e);
        } catch (TimeoutException e) {
            // Spares the room a report that nobody will read. The order itself stays.
            outcome.cancel(false);
            throw new Refusal(
                    Code.TIMEOUT,
                    "Room " + room.setup().id() + " finished no tick in " + TICK_TIMEOUT.toSeconds()
                            + " seconds; the order takes effect if it ticks again");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(Reason.SHUTDOWN, "The server is stopping");
        }
    }
}
