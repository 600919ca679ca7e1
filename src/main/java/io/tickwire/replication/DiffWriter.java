package io.tickwire.replication;

import io.tickwire.replication.encoding.ChangeWriter;
import io.tickwire.replication.encoding.Opcode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes one viewer's diff by picking from the encoded pieces, and notes what the viewer holds afterwards. */
final class DiffWriter {
    private final InterestIndex census;
    private final EncodedChanges pieces;
    private final ChangeWriter writer;
    private final SlotSet affected = new SlotSet();

    DiffWriter(InterestIndex census, EncodedChanges pieces, ChangeWriter writer) {
        this.census = census;
        this.pieces = pieces;
        this.writer = writer;
    }

    /** The slots that the viewer may have to be told something of. The next call reuses the set. */
    SlotSet affected(ViewerState lens) {
        affected.clear();
        affected.or(lens.visible);
        affected.xor(lens.known);
        affected.orCommon(lens.known, lens.changedTeam ? lens.known : census.touched);
        if (!lens.arrears.isEmpty()) {
            lens.arrears.keySet().removeIf(node -> !lens.visible.get(node.slot));
            lens.arrears.keySet().forEach(node -> affected.set(node.slot));
        }
        lens.checksum.outdate(affected);
        return affected;
    }

    byte @Nullable [] write(Viewer viewer, SlotSet slots) {
        ViewerState lens = viewer.lens;
        boolean settled = !lens.changedTeam && lens.arrears.isEmpty();
        for (int slot : inIdOrder(slots)) {
            if (settled && lens.known.get(slot) && lens.visible.get(slot) && !census.rearranged.get(slot)) {
                // Most news is only of new values, and is passed on without reading the node.
                pieces.write(census.idAt(slot), pieces.changes(slot), lens.granted(slot), writer);
            } else {
                write(viewer, census.at(slot));
            }
        }
        return writer.isEmpty() ? null : writer.finish(1);
    }

    /** Whether the news of a node changes the hierarchy that the viewer holds, its rights or its predictions, and so cannot wait. */
    boolean isUrgent(Viewer viewer, IndexedEntity node) {
        ViewerState lens = viewer.lens;
        return lens.known.get(node.slot)
                && (!lens.visible.get(node.slot)
                        || census.wasReparented(node)
                        || (viewer.predicting && node.owner == viewer.player.id())
                        || Access.of(viewer, node) != lens.granted(node.slot));
    }

    /** About how many bytes the news of a node takes. */
    int cost(Viewer viewer, IndexedEntity node) {
        if (!viewer.lens.visible.get(node.slot)) {
            return 2;
        }
        Access access = Access.of(viewer, node);
        if (!viewer.lens.known.get(node.slot)) {
            return pieces.cost(pieces.whole(node), access) + 3;
        }
        return isInStep(viewer.lens, node, access)
                ? pieces.cost(pieces.changes(node.slot), access)
                : pieces.cost(catchUp(viewer.lens, node, access), Access.OWNER);
    }

    /** Remembers what the viewer holds of a node whose news has to wait. */
    ViewerState.Arrears holdBack(ViewerState lens, IndexedEntity node) {
        return lens.arrears.computeIfAbsent(
                node,
                key -> new ViewerState.Arrears(
                        lens.known.get(node.slot) ? pieces.before(node, lens.granted(node.slot)) : null));
    }

    /** Slots are in the order of their ids until some are reused. */
    private int[] inIdOrder(SlotSet slots) {
        int[] order = slots.toArray();
        boolean sorted = true;
        for (int i = 1; i < order.length; i++) {
            sorted &= census.idAt(order[i - 1]) < census.idAt(order[i]);
        }
        if (!sorted) {
            IndexedEntity[] nodes = new IndexedEntity[order.length];
            Arrays.setAll(nodes, i -> census.at(order[i]));
            Arrays.sort(nodes, IndexedEntity.BY_ID);
            Arrays.setAll(order, i -> nodes[i].slot);
        }
        return order;
    }

    private void write(Viewer viewer, IndexedEntity node) {
        ViewerState lens = viewer.lens;
        if (!lens.visible.get(node.slot)) {
            writer.drop(node.id, node.deleted ? Opcode.DELETE : Opcode.HIDE);
            lens.known.clear(node.slot);
            return;
        }
        Access access = Access.of(viewer, node);
        if (!lens.known.get(node.slot)) {
            writer.place(node.id, Opcode.CREATE, node.parentId());
            pieces.write(node.id, pieces.whole(node), access, writer);
        } else {
            if (census.wasReparented(node)) {
                writer.place(node.id, Opcode.REPARENT, node.parentId());
            }
            if (isInStep(lens, node, access)) {
                pieces.write(node.id, pieces.changes(node.slot), access, writer);
            } else {
                // Unfiltered: it is made for this viewer, and removes what its new access no longer covers.
                pieces.write(node.id, catchUp(lens, node, access), Access.OWNER, writer);
            }
        }
        lens.grant(node.slot, access);
        if (!lens.arrears.isEmpty()) {
            lens.arrears.remove(node);
        }
    }

    /** Whether the flush's shared changes apply to what the viewer holds. */
    private static boolean isInStep(ViewerState lens, IndexedEntity node, Access access) {
        return access == lens.granted(node.slot) && lens.staleValues(node) == null;
    }

    private @Nullable EncodedChange catchUp(ViewerState lens, IndexedEntity node, Access access) {
        @Nullable Record[] stale = lens.staleValues(node);
        return pieces.catchUp(node, stale != null ? stale : pieces.before(node, lens.granted(node.slot)), access);
    }
}
