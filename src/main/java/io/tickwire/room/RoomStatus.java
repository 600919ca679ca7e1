package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.RoomState;
import java.util.Optional;

/** A room at the end of its last tick. {@code players} counts held seats, connected or not; {@code recording} is the id of the one that is being made. */
@Internal
public record RoomStatus(
        RoomState state,
        boolean paused,
        long tick,
        long revision,
        int players,
        int spectators,
        int entities,
        long bytesSent,
        Optional<String> recording) {
    RoomStatus closed() {
        return new RoomStatus(
                RoomState.CLOSED, paused, tick, revision, players, spectators, entities, bytesSent, recording);
    }
}
