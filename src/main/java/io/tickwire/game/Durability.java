package io.tickwire.game;

/** How much of a room outlives the server's process. A later release may add levels. */
public enum Durability {
    /** Nothing is saved, and the room ends with its process. */
    NONE,

    /** The room is saved as it runs. A crash undoes no answered command, and at most the last second of other changes. */
    PERIODIC,

    /** As {@link #PERIODIC}, and no client sees a command's effects until they are saved. Not for lockstep. */
    STRICT
}
