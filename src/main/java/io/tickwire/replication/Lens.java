package io.tickwire.replication;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one viewer of a filtered room may see and what it holds, as sets of the census's slots. */
final class Lens {
    /** An entity whose changes the byte budget is holding back. */
    static final class Arrears {
        /** What the client has of it; null if it has yet to enter. */
        final @Nullable Record @Nullable [] held;

        double weight;

        Arrears(@Nullable Record @Nullable [] held) {
            this.held = held;
        }
    }

    Slots visible = new Slots();
    Slots wasVisible = new Slots();
    final Slots known = new Slots();
    final Map<Node, Arrears> arrears = new HashMap<>();
    final ViewChecksum checksum = new ViewChecksum();

    /** What the last flush left of the byte budget; negative if it was overdrawn. */
    double credit;

    long team = Node.NO_TEAM;
    boolean changedTeam;
    private final Slots asTeam = new Slots();
    private final Slots asOwner = new Slots();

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
    Record @Nullable [] staleValues(Node node) {
        Arrears behind = arrears.isEmpty() ? null : arrears.get(node);
        return behind == null ? null : behind.held;
    }
}
