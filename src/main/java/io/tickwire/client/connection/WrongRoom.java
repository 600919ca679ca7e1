package io.tickwire.client.connection;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;

/** The room is not of the kind, or has not the rules, that the caller joined with. A resume takes that for no room. */
@Internal
public final class WrongRoom extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongRoom(String message) {
        super(message);
    }

    /** As the game is told. */
    public Refusal refusal() {
        return new Refusal(Reason.INCOMPATIBLE, String.valueOf(getMessage()));
    }
}
