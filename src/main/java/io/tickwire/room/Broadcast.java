package io.tickwire.room;

import io.tickwire.ecs.Snapshot;
import io.tickwire.simulation.Op;
import java.util.List;

/** How a room's world reaches its clients: as {@link Diffs} of their views, or in lockstep as {@link Frames}. */
sealed interface Broadcast permits Diffs, Frames {
    /** For the member's new connection. */
    StateFeed open(Member member);

    /** Takes in the tick that has ended, and returns its operations if those are what clients get. */
    List<Op> flush();

    /** Rises with each flush that has something new for clients. */
    long revision();

    /** Goes on from a world that has been loaded. No feed may be open yet. */
    void startAt(long revision);

    /** The world from which the next flush follows on. Only for the start of a tick. */
    Snapshot world();
}
