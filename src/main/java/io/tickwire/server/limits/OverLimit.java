package io.tickwire.server.limits;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.time.Duration;

/** A player or an address has done something too often. Unlike a {@link Refusal}, it knows how long to wait. */
@Internal
public final class OverLimit extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Duration wait;

    OverLimit(String message, Duration wait) {
        super(message, null, false, false);
        this.wait = wait;
    }

    public Refusal refusal() {
        return new Refusal(Code.RATE_LIMITED, String.valueOf(getMessage()));
    }

    /** Rounded up. */
    public long seconds() {
        return wait.plusSeconds(1).minusNanos(1).toSeconds();
    }
}
