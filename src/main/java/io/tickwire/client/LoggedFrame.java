package io.tickwire.client;

import java.util.List;
import java.util.OptionalLong;

/** One frame in a lockstep client's log. It reads as the admin API's does, so the two can be laid side by side. */
public sealed interface LoggedFrame permits LockstepRoom.Logged {
    /** The world's tick at the end of the frame. */
    long tick();

    /** The inputs that changed, joins, leaves and so on, as text for people. */
    List<String> ops();

    /** 32 bits, unsigned. Present once the frame is confirmed. */
    OptionalLong checksum();

    /** What the game wrote with {@code world.log}. */
    List<String> lines();
}
