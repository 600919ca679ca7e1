package io.tickwire.server;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holding;
import io.tickwire.cluster.Holdings;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.game.RoomType;
import io.tickwire.schema.WireException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Claims the rooms that have no node, and runs them from their checkpoints. */
final class Adoption {
    private static final System.Logger LOG = System.getLogger(Adoption.class.getName());

    /** Small, so that the first rooms run while the rest are still being read. */
    private static final int ROOMS_PER_CLAIM = 16;

    /** Longer than another node takes to fail at a room, or the two would pass it back and forth for ever. */
    private static final int SWEEPS_TO_FORGET = 60;

    private final Cluster cluster;
    private final Holdings holdings;
    private final RoomRegistry registry;

    /** Another build may read them, so each node tries once for itself. With the sweeps since each was an orphan. */
    private final Map<String, Integer> unreadable = new ConcurrentHashMap<>();

    private long reconciledAt;

    Adoption(Cluster cluster, Holdings holdings, RoomRegistry registry) {
        this.cluster = cluster;
        this.holdings = holdings;
        this.registry = registry;
    }

    List<String> unreadable() {
        return unreadable.entrySet().stream()
                .filter(room -> room.getValue() == 0)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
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
        unreadable.replaceAll((id, sweeps) -> ids.contains(id) || holdings.holds(id) ? 0 : sweeps + 1);
        unreadable.values().removeIf(sweeps -> sweeps > SWEEPS_TO_FORGET);
        Map<Boolean, List<String>> byInheritance = orphans.stream()
                .filter(orphan -> !unreadable.containsKey(orphan.roomId()))
                .collect(Collectors.partitioningBy(
                        RoomStore.Orphan::inherited,
                        Collectors.mapping(RoomStore.Orphan::roomId, Collectors.toList())));
        List<String> inherited = byInheritance.getOrDefault(true, List.of());
        int taken = claim(inherited, inherited.size());
        List<String> unwanted = byInheritance.getOrDefault(false, List.of());
        if (!unwanted.isEmpty() && !cluster.isRecovering()) {
            cluster.refresh();
            int share = share(unwanted.size());
            if (share > 0) {
                taken += claim(unwanted, share);
                cluster.renew(); // The others work out their shares from this node's count.
            }
        }
        if (taken > 0) {
            LOG.log(Level.INFO, "Rooms taken from storage: " + taken);
        }
    }

    /** Even past the limit on rooms: no other node may take them, and the limit was looked at when they were sent. */
    synchronized void inherit(List<String> roomIds) {
        claim(roomIds, roomIds.size());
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
    private int claim(List<String> roomIds, int most) {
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
                run(claim, tenure);
                wanted--;
            }
        }
        return most - wanted;
    }

    private void run(RoomStore.Claim claim, BooleanSupplier tenure) {
        StoredRoom room = claim.room();
        unreadable.remove(room.id());
        Optional<RoomType> type = registry.findType(room.type());
        boolean durable = type.filter(known -> !RoomRegistry.isDurable(known)).isEmpty();
        Holding holding = holdings.take(room, durable, tenure);
        Consumer<Throwable> failed = failure -> setAside(room.id(), holding, failure);
        try {
            if (type.isEmpty()) {
                throw new WireException("this server has no room type " + room.type());
            } else if (durable) {
                registry.restore(room.toSetup(type.get()), holding, claim.checkpoint(), failed);
            } else if (room.startupKey().isPresent()) {
                registry.restore(room.toSetup(type.get()), holding, Optional.empty(), failed);
            } else {
                holding.delete();
            }
        } catch (RuntimeException | StackOverflowError failure) {
            failed.accept(failure);
        }
    }

    private void setAside(String roomId, Holding holding, Throwable failure) {
        String problem = failure instanceof WireException ? String.valueOf(failure.getMessage()) : failure.toString();
        LOG.log(Level.ERROR, "Room " + roomId + " cannot be restored, and its checkpoint is kept: " + problem);
        unreadable.put(roomId, 0);
        holding.setAside(problem);
    }
}
