package io.tickwire.server.connection;

import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.Limits;
import io.tickwire.protocol.RateLimit;

/** How fast one client may send. Each method throws a {@link Refusal} when that is used up. One thread at a time. */
final class InboundRateLimit {
    private final RateLimit messages;
    private final RateLimit bytes;

    InboundRateLimit(long now) {
        messages = new RateLimit(Limits.CLIENT_MESSAGES_PER_SECOND, 2 * Limits.CLIENT_MESSAGES_PER_SECOND, now);
        bytes = new RateLimit(Limits.CLIENT_BYTES_PER_SECOND, 2 * Limits.CLIENT_BYTES_PER_SECOND, now);
    }

    void takeMessages(int count, long now) {
        limit(messages.tryTake(count, now), Limits.CLIENT_MESSAGES_PER_SECOND, " messages");
    }

    void takeBytes(int count, long now) {
        limit(bytes.tryTake(count, now), Limits.CLIENT_BYTES_PER_SECOND, " bytes");
    }

    private static void limit(boolean allowed, int rate, String unit) {
        if (!allowed) {
            throw new Refusal(Code.RATE_LIMITED, "More than " + rate + unit + " a second");
        }
    }
}
