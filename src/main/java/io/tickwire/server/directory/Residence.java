package io.tickwire.server.directory;

import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Where a room is, as far as this node is concerned. {@link #NEXT} has every step that a room can take.
 */
enum Residence {
    /** Not here. The store knows whether it sleeps or another node has it. */
    ABSENT,
    /** This node has its row, or is inserting it, and the room does not tick yet. */
    CLAIMED,
    RUNNING,
    /** It is stopping here, to go on from its very last state on whichever node claims it. */
    MOVING,
    /** It is persistent and empty, and its last state is on its way to the store. */
    FALLING_ASLEEP,
    /** It has stopped against its will, and goes on from its last good save when this node claims it again. */
    FAILED,
    /** It cannot be loaded, hangs or keeps failing. This node leaves it alone until an admin asks. */
    SET_ASIDE,
    /** It was ended on purpose. No other step deletes a save. */
    CLOSED;

    /** A room is absent again once its last write is made. */
    private static final Map<Residence, Set<Residence>> NEXT = Map.of(
            ABSENT,
            Set.of(CLAIMED),
            CLAIMED,
            Set.of(RUNNING, SET_ASIDE, CLOSED, ABSENT),
            RUNNING,
            Set.of(MOVING, FALLING_ASLEEP, FAILED, SET_ASIDE, CLOSED),
            FALLING_ASLEEP,
            Set.of(ABSENT),
            MOVING,
            Set.of(FALLING_ASLEEP, FAILED, SET_ASIDE, CLOSED, ABSENT),
            FAILED,
            Set.of(ABSENT),
            SET_ASIDE,
            Set.of(ABSENT),
            CLOSED,
            Set.of(ABSENT));

    boolean leadsTo(Residence next) {
        return Objects.requireNonNull(NEXT.get(this)).contains(next);
    }

    /** Whether it counts towards the node's limit of rooms. */
    boolean takesAPlace() {
        return this == CLAIMED || this == RUNNING || this == MOVING;
    }
}
