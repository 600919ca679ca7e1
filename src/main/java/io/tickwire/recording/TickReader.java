package io.tickwire.recording;

import io.tickwire.replication.replica.Replica;
import java.util.List;

/** Reads what a {@link TickEncoder} wrote. */
interface TickReader {
    void load(byte[] keyframe);

    /** Applies those of a chunk's ticks that are no later than this one. */
    void play(byte[] ticks, long until);

    /** The world by id, with the singletons as entity 0. */
    List<Replica.Held> contents();
}
