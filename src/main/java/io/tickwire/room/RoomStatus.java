package io.tickwire.room;

import io.tickwire.Internal;

/** A room at the end of its last tick. {@code players} counts held seats, connected or not. */
@Internal
public record RoomStatus(
        RoomState state,
        boolean paused,
        long tick,
        long revision,
        int players,
        int spectators,
        int entities,
        long bytesSent) {}
