package io.tickwire.game;

/** How much of a room outlives the server's process. A later release may add levels. */
public enum Durability {
    /** Nothing is saved, and the room ends with its process. */
    NONE,

    /** The room is saved as it runs, and a crash loses at most its last second. */
    PERIODIC,

    /** As {@link #PERIODIC}, and no client sees a command's answer or effects until they are saved. Not for lockstep. */
    STRICT
}
