package io.tickwire.replication;

/**
 * In a run of changes, a negative number where an id gap could stand sets the operation for the entries that follow.
 * Most ticks move many entities in the same way, so most entries pay nothing for it.
 */
final class Opcode {
    static final long CREATE = -1;
    static final long REPARENT = -2;
    static final long DELETE = -3;
    static final long HIDE = -4;

    static final long ADD = -1;
    static final long REMOVE = -2;

    private Opcode() {}

    static long update(long fieldMask) {
        return REMOVE - fieldMask;
    }

    static long fieldMask(long update) {
        return REMOVE - update;
    }
}
