package io.tickwire.replication;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one viewer of a filtered room may see and what it holds, as sets of the census's slots. */
final class ViewerState {
    /** An entity whose changes the byte budget is holding back. */
    static final class Arrears {
        /** What the client has of it; null if it has yet to enter. */
        final @Nullable Record @Nullable [] held;

        double weight;

        Arrears(@Nullable Record @Nullable [] held) {
            this.held = held;
        }
    }

    SlotSet visible = new SlotSet();
    SlotSet wasVisible = new SlotSet();
    final SlotSet known = new SlotSet();
    final Map<IndexedEntity, Arrears> arrears = new HashMap<>();
    final ViewChecksum checksum = new ViewChecksum();

    /** What the last flush left of the byte budget; negative if it was overdrawn. */
    double credit;

    long team = IndexedEntity.NO_TEAM;
    boolean changedTeam;
    private final SlotSet asTeam = new SlotSet();
    private final SlotSet asOwner = new SlotSet();

    /** The access with which the client was last sent a known entity. */
    Access granted(int slot) {
        return asOwner.get(slot) ? Access.OWNER : asTeam.get(slot) ? Access.TEAM : Access.PUBLIC;
    }

    void grant(int slot, Access access) {
        known.set(slot);
        if (access != granted(slot)) {
            asOwner.set(slot, access == Access.OWNER);
            asTeam.set(slot, access == Access.TEAM);
        }
    }

    @Nullable
    Record @Nullable [] staleValues(IndexedEntity node) {
        Arrears behind = arrears.isEmpty() ? null : arrears.get(node);
        return behind == null ? null : behind.held;
    }
}
