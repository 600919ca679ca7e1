package io.tickwire.recording;

import io.tickwire.Internal;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Reason;
import io.tickwire.simulation.Op;
import java.util.List;

/** Takes a room's ticks as they end. It is called on the tick's thread, so it must never block. */
@Internal
public interface TickSink {
    /** What the room's status shows while this recording runs. */
    String id();

    /**
     * The first call gives the starting world with no operations, and each later one the next tick.
     *
     * @param ops the frame of a lockstep room; empty in a replicated one
     */
    void tick(long tick, Snapshot world, List<Op> ops);

    /** The last call: the room has closed, or the recording was stopped. */
    void end(Reason reason);
}
