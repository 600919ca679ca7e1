package io.tickwire.server;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holding;
import io.tickwire.cluster.Holdings;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.StoredRoom;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Claims the rooms that have no node, and runs them from their checkpoints. */
final class Adoption {
    private static final System.Logger LOG = System.getLogger(Adoption.class.getName());

    /** Small, so that the first rooms run while the rest are still being read. */
    private static final int ROOMS_PER_CLAIM = 16;

    private final Cluster cluster;
    private final Holdings holdings;
    private final RoomRegistry registry;

    private final FailedRooms failed;

    private long reconciledAt;

    Adoption(Cluster cluster, Holdings holdings, RoomRegistry registry) {
        this.cluster = cluster;
        this.holdings = holdings;
        this.registry = registry;
        failed = registry.failed();
    }

    /** Unless it drains, takes what was left to this node and its share of the rest. Throws a {@link StorageFailure}. */
    synchronized void sweep() {
        long troubles = cluster.troubles();
        if (troubles != reconciledAt && holdings.reconcile()) {
            reconciledAt = troubles;
        }
        if (cluster.isDraining()) {
            return;
        }
        List<RoomStore.Orphan> orphans =
                cluster.store().orphans(cluster.settings().nodeId());
        Set<String> ids = orphans.stream().map(RoomStore.Orphan::roomId).collect(Collectors.toSet());
        failed.sweep(id -> ids.contains(id) || holdings.holds(id));
        Map<Boolean, List<String>> byInheritance = orphans.stream()
                .filter(orphan -> !failed.isSetAside(orphan.roomId()))
                .collect(Collectors.partitioningBy(
                        RoomStore.Orphan::inherited,
                        Collectors.mapping(RoomStore.Orphan::roomId, Collectors.toList())));
        List<String> inherited = byInheritance.getOrDefault(true, List.of());
        int taken = claim(inherited, inherited.size(), false);
        List<String> unwanted = byInheritance.getOrDefault(false, List.of());
        if (!unwanted.isEmpty() && !cluster.isRecovering()) {
            cluster.refresh();
            int share = share(unwanted.size());
            if (share > 0) {
                taken += claim(unwanted, share, false);
                cluster.renew(); // The others work out their shares from this node's count.
            }
        }
        if (taken > 0) {
            LOG.log(Level.INFO, "Rooms taken from storage: " + taken);
        }
    }

    /** Even past the limit on rooms: no other node may take them, and the limit was looked at when they were sent. */
    synchronized void inherit(String roomId, boolean latest) {
        claim(List.of(roomId), 1, latest);
    }

    /** Enough to even the nodes out, and always some, in case the others are not taking theirs. */
    private int share(int orphans) {
        Node self = cluster.self();
        List<Node> takers = cluster.nodes().stream().filter(Node::takesRooms).toList();
        if (takers.isEmpty()) {
            return 0;
        }
        int even = (takers.stream().mapToInt(Node::rooms).sum() + orphans) / takers.size() + 1 - self.rooms();
        return Math.min(Math.max(even, orphans / (2 * takers.size()) + 1), self.maxRooms() - self.rooms());
    }

    /** Returns how many it got. */
    private int claim(List<String> roomIds, int most, boolean latest) {
        List<String> free = roomIds.stream().filter(id -> !holdings.holds(id)).toList();
        int wanted = most;
        int next = 0;
        while (wanted > 0 && next < free.size() && !cluster.isDraining()) {
            List<String> some = free.subList(next, Math.min(free.size(), next + Math.min(wanted, ROOMS_PER_CLAIM)));
            next += some.size();
            BooleanSupplier tenure = cluster.tenure();
            if (!tenure.getAsBoolean()) {
                break;
            }
            for (RoomStore.Claim claim :
                    cluster.store().claim(cluster.settings().nodeId(), some)) {
                run(claim, tenure, latest);
                wanted--;
            }
        }
        return most - wanted;
    }

    private void run(RoomStore.Claim claim, BooleanSupplier tenure, boolean latest) {
        StoredRoom room = claim.room();
        failed.forget(room.id());
        boolean durable = claim.checkpoint().isPresent()
                || registry.findType(room.type())
                        .filter(known -> !RoomRegistry.isDurable(known))
                        .isEmpty();
        Holding holding = holdings.take(room, durable, tenure);
        try {
            if (durable || room.startupKey().isPresent()) {
                registry.run(registry.loader().load(room, holding, claim.checkpoint(), latest), holding);
            } else {
                holding.delete();
            }
        } catch (RuntimeException | Error failure) {
            failed.unreadable(room.id(), holding, failure);
        }
    }
}
