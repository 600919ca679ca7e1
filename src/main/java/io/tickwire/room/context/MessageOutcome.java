package io.tickwire.room.context;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import java.util.Optional;

/** What a message's handler made of it. */
@Internal
public sealed interface MessageOutcome {
    /** @param reply empty if the handler gives none */
    record Applied(Optional<byte[]> reply) implements MessageOutcome {}

    record Refused(Reason reason) implements MessageOutcome {}
}
