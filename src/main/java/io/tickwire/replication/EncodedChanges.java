package io.tickwire.replication;

import io.tickwire.ecs.ChangeLog;
import io.tickwire.ecs.ChangeSet;
import io.tickwire.game.TypeCatalog;
import io.tickwire.game.World;
import io.tickwire.replication.encoding.ChangeWriter;
import io.tickwire.schema.Packer;
import io.tickwire.schema.codec.Codec;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes the changes of a flush, each once, for any number of viewers to pick from. */
final class EncodedChanges {
    private final World world;
    private final Codec[] codecs;
    private final Access[] needs;
    private final Packer bytes = new Packer();

    /** This flush's changes by slot. They are not on the nodes, which are too large to stay in the CPU's cache. */
    private @Nullable EncodedChange[] changesBySlot = new EncodedChange[0];

    private final SlotSet changedSlots = new SlotSet();
    private long flush;

    EncodedChanges(World world, List<TypeCatalog.Sent> types) {
        this.world = world;
        codecs = types.stream().map(TypeCatalog.Sent::codec).toArray(Codec[]::new);
        needs = types.stream().map(type -> Access.neededFor(type.to())).toArray(Access[]::new);
    }

    void encode(ChangeSet changes, InterestIndex census) {
        flush++;
        bytes.clear();
        changedSlots.forEach(slot -> changesBySlot[slot] = null);
        changedSlots.clear();
        for (int type = 0; type < codecs.length; type++) {
            ChangeLog log = changes.of(codecs[type].javaType());
            for (int row = 0; row < log.size(); row++) {
                int slot = census.touch(log.id(row)).slot;
                if (slot >= changesBySlot.length) {
                    changesBySlot = Arrays.copyOf(changesBySlot, 2 * slot + 1);
                }
                changesBySlot[slot] =
                        piece(type, ChangeWriter.op(log, row), log.before(row), log.after(row), changesBySlot[slot]);
                changedSlots.set(slot);
            }
        }
    }

    @Nullable
    EncodedChange changes(int slot) {
        return slot < changesBySlot.length ? changesBySlot[slot] : null;
    }

    /** All of an entity's components, for the viewers that it has just come into view of. */
    @Nullable
    EncodedChange whole(IndexedEntity node) {
        if (node.wholeIn != flush) {
            node.wholeIn = flush;
            node.whole = null;
            for (int type = 0; type < codecs.length; type++) {
                node.whole = piece(type, null, current(node, type, Access.OWNER), node.whole);
            }
        }
        return node.whole;
    }

    /** What brings one viewer from the values that it holds to those that it may have now. */
    @Nullable
    EncodedChange catchUp(IndexedEntity node, @Nullable Record[] held, Access access) {
        EncodedChange pieces = null;
        for (int type = 0; type < codecs.length; type++) {
            pieces = piece(type, held[type], current(node, type, access), pieces);
        }
        return pieces;
    }

    /** The values that a viewer with this access held before this flush, if it was up to date. */
    @Nullable
    Record[] before(IndexedEntity node, Access access) {
        @Nullable Record[] held = new Record[codecs.length];
        for (int type = 0; type < codecs.length; type++) {
            held[type] = current(node, type, access);
        }
        for (EncodedChange piece = changes(node.slot); piece != null; piece = piece.next()) {
            held[piece.type()] = access.covers(needs[piece.type()]) ? piece.before() : null;
        }
        return held;
    }

    @Nullable
    Record current(IndexedEntity node, int type, Access access) {
        return access.covers(needs[type])
                ? world.find(node.entity(), codecs[type].javaType()).orElse(null)
                : null;
    }

    /** The narrowest access that gives the same components as this one. */
    Access used(IndexedEntity node, Access access) {
        Access used = Access.PUBLIC;
        for (int type = 0; type < codecs.length; type++) {
            if (!used.covers(needs[type]) && current(node, type, access) != null) {
                used = needs[type];
            }
        }
        return used;
    }

    void write(long id, @Nullable EncodedChange pieces, Access access, ChangeWriter writer) {
        for (EncodedChange piece = pieces; piece != null; piece = piece.next()) {
            if (access.covers(needs[piece.type()])) {
                writer.component(piece.type(), id, piece.op()).raw(bytes, piece.from(), piece.to());
            }
        }
    }

    /** About how many bytes {@link #write} would add: a gap and an operation cost two on average. */
    int cost(@Nullable EncodedChange pieces, Access access) {
        int cost = 0;
        for (EncodedChange piece = pieces; piece != null; piece = piece.next()) {
            cost += access.covers(needs[piece.type()]) ? piece.to() - piece.from() + 2 : 0;
        }
        return cost;
    }

    private @Nullable EncodedChange piece(
            int type, @Nullable Record before, @Nullable Record after, @Nullable EncodedChange next) {
        long op = ChangeWriter.op(codecs[type], before, after);
        return op == 0 ? next : piece(type, op, before, after, next);
    }

    private EncodedChange piece(
            int type, long op, @Nullable Record before, @Nullable Record after, @Nullable EncodedChange next) {
        int from = bytes.size();
        ChangeWriter.writeValues(codecs[type], op, before, after, bytes);
        return new EncodedChange(type, op, from, bytes.size(), before, next);
    }
}
