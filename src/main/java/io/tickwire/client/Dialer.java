package io.tickwire.client;

import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Keeps a client connected to its room: after a drop it dials again, with back-off, until that is hopeless. */
final class Dialer {
    private static final Duration FIRST_DELAY = Duration.ofMillis(100);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(5);
    private static final Duration GIVE_UP_AFTER = Duration.ofMinutes(10);
    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(30);
    private static final List<String> PASSING = List.of(
            Reason.DISCONNECTED,
            Code.TIMEOUT,
            Code.BUSY,
            Code.TOO_SLOW,
            Code.RATE_LIMITED,
            Code.SERVER_FULL,
            Code.INTERNAL_ERROR);

    private final ClientSettings settings;
    private final Match match;
    private final Stats stats;
    private OptionalLong session;
    private @Nullable StompSession connection;
    private boolean everJoined;
    private boolean joined;
    private long dialedAt;
    private long droppedAt;
    private long redialAt;
    private long delay = FIRST_DELAY.toNanos();

    Dialer(ClientSettings settings, Match match, boolean heldSeatOnly, Stats stats) {
        this.settings = settings;
        this.match = match;
        this.stats = stats;
        session = heldSeatOnly ? OptionalLong.of(0) : OptionalLong.empty();
        dial();
    }

    /** The connection, while there is one. */
    @Nullable
    StompSession connection() {
        return connection;
    }

    boolean isJoined() {
        return joined;
    }

    boolean hasEverJoined() {
        return everJoined;
    }

    void welcomed(long number) {
        session = OptionalLong.of(number);
    }

    /** The first FullState of this connection has been applied. */
    void joined() {
        stats.reconnects += everJoined ? 1 : 0;
        everJoined = true;
        joined = true;
        delay = FIRST_DELAY.toNanos();
    }

    /** The next body, or null if there is none for now. Throws a {@link Refusal} when there never will be. */
    byte @Nullable [] next() {
        long now = settings.clock().getAsLong();
        try {
            if (connection == null && now - redialAt >= 0) {
                redial();
            }
            byte[] body = connection == null ? null : connection.next();
            if (body == null && connection != null && !joined && now - dialedAt > JOIN_TIMEOUT.toNanos()) {
                throw new Refusal(Code.TIMEOUT, "The room did not answer in time");
            }
            return body;
        } catch (Refusal failure) {
            droppedAt = joined ? now : droppedAt;
            hangUp();
            if (!everJoined || !PASSING.contains(failure.code()) || now - droppedAt > GIVE_UP_AFTER.toNanos()) {
                throw failure;
            }
            // Jitter keeps the clients of a server that restarts from all coming back at once.
            redialAt = now + (long) (delay * (0.5 + settings.jitter().nextDouble() / 2));
            delay = Math.min(2 * delay, LONGEST_DELAY.toNanos());
            return null;
        }
    }

    void hangUp() {
        if (connection != null) {
            connection.close();
        }
        connection = null;
        joined = false;
    }

    /** The game's token supplier may well fail while the network is down, which is one more failed attempt. */
    private void redial() {
        try {
            dial();
        } catch (Refusal refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            throw new Refusal(Reason.DISCONNECTED, "Cannot connect: " + Causes.describe(failure));
        }
    }

    private void dial() {
        dialedAt = settings.clock().getAsLong();
        connection = new StompSession(settings, match, session, stats);
    }
}
