package io.tickwire.ecs;

import java.util.Arrays;

/**
 * An entity's place in the linked lists of children, by id and with 0 for none. A list's order depends on history, so
 * it is sorted whenever it is read.
 */
record SiblingLinks(long firstChild, long previous, long next) {
    private static final SiblingLinks NONE = new SiblingLinks(0, 0, 0);
    private static final long[] NO_IDS = {};

    static boolean isLeaf(Column kin, long id) {
        return of(kin, id).firstChild == 0;
    }

    /** In id order. */
    static long[] children(Column kin, long parent) {
        long[] ids = NO_IDS;
        int count = 0;
        for (long child = of(kin, parent).firstChild; child != 0; child = of(kin, child).next) {
            ids = count < ids.length ? ids : Arrays.copyOf(ids, 2 * count + 1);
            ids[count++] = child;
        }
        Arrays.sort(ids, 0, count);
        return count == ids.length ? ids : Arrays.copyOf(ids, count);
    }

    /** The child must be in no list. */
    static void link(Column kin, long child, long parent) {
        long first = of(kin, parent).firstChild;
        put(kin, child, of(kin, child).between(0, first));
        if (first != 0) {
            put(kin, first, of(kin, first).after(child));
        }
        put(kin, parent, of(kin, parent).above(child));
    }

    /** The child must be in the parent's list. */
    static void unlink(Column kin, long child, long parent) {
        SiblingLinks own = of(kin, child);
        if (own.previous == 0) {
            put(kin, parent, of(kin, parent).above(own.next));
        } else {
            put(kin, own.previous, of(kin, own.previous).before(own.next));
        }
        if (own.next != 0) {
            put(kin, own.next, of(kin, own.next).after(own.previous));
        }
        put(kin, child, own.between(0, 0));
    }

    private SiblingLinks above(long child) {
        return new SiblingLinks(child, previous, next);
    }

    private SiblingLinks after(long sibling) {
        return between(sibling, next);
    }

    private SiblingLinks before(long sibling) {
        return between(previous, sibling);
    }

    private SiblingLinks between(long earlier, long later) {
        return new SiblingLinks(firstChild, earlier, later);
    }

    private static SiblingLinks of(Column kin, long id) {
        return kin.get(id) instanceof SiblingLinks found ? found : NONE;
    }

    private static void put(Column kin, long id, SiblingLinks value) {
        if (value.equals(NONE)) {
            kin.remove(id);
        } else {
            kin.put(id, value);
        }
    }
}
