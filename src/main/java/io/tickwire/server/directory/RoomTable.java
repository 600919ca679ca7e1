package io.tickwire.server.directory;

import io.tickwire.cluster.RoomClaim;
import io.tickwire.room.Room;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rooms that this node has a part in, each with its {@link Residence}. Only the directory changes it. Safe for any thread. */
final class RoomTable {
    static final class Entry {
        final RoomClaim claim;
        private long order;
        private Residence residence = Residence.ABSENT;
        private @Nullable Room room;

        Entry(RoomClaim claim) {
            this.claim = claim;
        }

        String id() {
            return claim.room().id();
        }

        private Optional<Room> openRoom() {
            return Optional.ofNullable(room).filter(open -> !open.hasStopped());
        }
    }

    private final Map<String, Entry> byId = new LinkedHashMap<>();
    private final Map<String, Entry> byInvite = new HashMap<>();
    private final SeatIndex seats = new SeatIndex();
    private long added;
    private int placesTaken;

    SeatIndex seats() {
        return seats;
    }

    /** Returns false if another entry has the id. */
    synchronized boolean add(Entry entry) {
        if (byId.putIfAbsent(entry.id(), entry) != null) {
            return false;
        }
        entry.claim.room().invite().ifPresent(code -> byInvite.putIfAbsent(code, entry));
        entry.order = added++;
        move(entry, Residence.CLAIMED);
        return true;
    }

    synchronized void run(Entry entry, Room room) {
        move(entry, Residence.RUNNING);
        entry.room = room;
        seats.add(room, entry.order);
    }

    synchronized void move(Entry entry, Residence next) {
        if (!entry.residence.leadsTo(next)) {
            throw new IllegalStateException(
                    "Room " + entry.id() + " cannot go from " + entry.residence + " to " + next);
        }
        placesTaken += (next.takesAPlace() ? 1 : 0) - (entry.residence.takesAPlace() ? 1 : 0);
        entry.residence = next;
        if (!next.takesAPlace() && entry.room != null) {
            seats.remove(entry.room);
            entry.room = null;
        }
        if (next == Residence.ABSENT) {
            byId.remove(entry.id());
            entry.claim.room().invite().ifPresent(code -> byInvite.remove(code, entry));
        }
    }

    /** A room that has just had its last tick is closed already, although the directory has yet to hear of it. */
    synchronized Residence residence(String id) {
        Entry entry = byId.get(id);
        if (entry == null) {
            return Residence.ABSENT;
        }
        boolean justClosed = entry.room != null && entry.openRoom().isEmpty() && !entry.room.isSuspended();
        return justClosed ? Residence.CLOSED : entry.residence;
    }

    synchronized Optional<Entry> entry(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** In the order in which this node got them. */
    synchronized List<Entry> entries(Predicate<Residence> wanted) {
        return byId.values().stream()
                .filter(entry -> wanted.test(entry.residence))
                .toList();
    }

    synchronized Optional<Room> room(String id) {
        return entry(id).flatMap(Entry::openRoom);
    }

    synchronized Optional<Room> roomByInvite(String code) {
        return Optional.ofNullable(byInvite.get(code)).flatMap(Entry::openRoom);
    }

    synchronized List<Room> rooms() {
        return byId.values().stream()
                .flatMap(entry -> entry.openRoom().stream())
                .toList();
    }

    synchronized int placesTaken() {
        return placesTaken;
    }
}
