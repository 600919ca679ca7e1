package io.tickwire.replication.encoding;

import io.tickwire.Internal;

/**
 * In a run of changes, a negative number where an id gap could stand sets the operation for the entries that follow.
 * Most ticks move many entities in the same way, so most entries pay nothing for it.
 */
@Internal
public final class Opcode {
    public static final long CREATE = -1;
    public static final long REPARENT = -2;
    public static final long DELETE = -3;
    public static final long HIDE = -4;

    public static final long ADD = -1;
    public static final long REMOVE = -2;

    private Opcode() {}

    public static long update(long fieldMask) {
        return REMOVE - fieldMask;
    }

    public static long fieldMask(long update) {
        return REMOVE - update;
    }
}
