package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holding;
import io.tickwire.cluster.Holdings;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.game.Durability;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomState;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.RoomFactory;
import io.tickwire.room.RoomSetup;
import io.tickwire.room.Seating;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The room types and the open rooms of a node. Safe for any thread. */
@Internal
public final class RoomRegistry {
    /** Who can get into a room. */
    public enum Access {
        PUBLIC,
        /** Those who have its invite code. */
        INVITE,
        /** Those whom the queue has put there. */
        RESERVED
    }

    private final Map<String, RoomType> types = new TreeMap<>();
    private final RoomFactory factory;
    private final RoomSyncService sync;
    private final Random random;
    private final Cluster cluster;
    private final Holdings holdings;
    private final FailedRooms failed;
    private final RoomLoader loader;
    private final Map<String, Room> rooms = new LinkedHashMap<>();
    private final Map<String, Room> byInvite = new HashMap<>();

    /** Without the rooms that are being handed over. */
    private final Map<Room, Holding> staying = new LinkedHashMap<>();

    private final List<Consumer<Room>> openListeners = new ArrayList<>();
    private int opening;
    private boolean stopped;

    /** The random numbers make ids, invite codes and seeds, so outside a test they must be secure ones. */
    public RoomRegistry(
            Collection<RoomType> types,
            RoomFactory factory,
            RoomSyncService sync,
            Random random,
            Cluster cluster,
            Holdings holdings) {
        for (RoomType type : types) {
            if (this.types.put(type.name(), type) != null) {
                throw new IllegalArgumentException("Two room types are named " + type.name());
            }
        }
        this.factory = factory;
        this.sync = sync;
        this.random = random;
        this.cluster = cluster;
        this.holdings = holdings;
        failed = new FailedRooms(cluster);
        loader = new RoomLoader(types, factory);
    }

    public Cluster cluster() {
        return cluster;
    }

    /** The listener gets each new or restored room before its first tick, under this registry's lock, and so must be quick. */
    public synchronized void onOpen(Consumer<Room> listener) {
        openListeners.add(listener);
    }

    public List<RoomType> types() {
        return List.copyOf(types.values());
    }

    /** Finds a type whatever the case of its name, or throws a {@link Refusal}. */
    public RoomType type(String name) {
        RoomType type = types.get(name.strip().toLowerCase(Locale.ROOT));
        if (type == null) {
            throw new Refusal(
                    Code.NO_SUCH_TYPE,
                    "There is no room type " + RoomProperties.quoted(name) + "; there are " + types.keySet());
        }
        return type;
    }

    /**
     * Creates a room on this node and starts ticking it, or throws a {@link Refusal}. It waits for the store.
     *
     * @param permanent whether it stays open while empty
     */
    public Room open(RoomType type, Map<String, String> properties, Access access, boolean permanent) {
        return open(type, properties, access, permanent, List.of());
    }

    /** The seats are promised before the first tick, in which the game may lock the room. */
    Room open(RoomType type, Map<String, String> properties, Access access, boolean permanent, List<String> playerIds) {
        Map<String, String> complete = RoomProperties.complete(type, properties);
        while (true) {
            Optional<Room> room = tryOpen(draw(type, complete, access, permanent), Optional.empty(), playerIds);
            if (room.isPresent()) {
                return room.get();
            }
        }
    }

    /** Opens a start-up room, unless the store has one under this key. */
    void openOnce(RoomType type, String key) {
        Map<String, String> properties = RoomProperties.complete(type, Map.of());
        boolean exists = cluster.store().hasStartupKey(key);
        while (!exists) {
            exists = tryOpen(draw(type, properties, Access.PUBLIC, true), Optional.of(key), List.of())
                            .isPresent()
                    || cluster.store().hasStartupKey(key);
        }
    }

    /** This node's room with this id, or throws a {@link Refusal}. */
    public Room get(String id) {
        return find(id).orElseThrow(
                        () -> holdings.holds(id) && !hasClosed(id) ? Cluster.roomInTransit() : Seating.noSuchRoom());
    }

    public synchronized Optional<Room> find(String id) {
        return Optional.ofNullable(rooms.get(id)).filter(RoomRegistry::isOpen);
    }

    /** The node that runs the room, or throws a {@link Refusal}. It waits for the store unless the room is here. */
    public Node ownerOf(String id) {
        if (find(id).isPresent()) {
            return cluster.self();
        } else if (!Codes.isRoomId(id) || hasClosed(id)) {
            throw Seating.noSuchRoom();
        }
        Node owner = cluster.ownerOf(id).orElseThrow(Seating::noSuchRoom);
        if (cluster.isSelf(owner) && find(id).isEmpty()) {
            throw Cluster.roomInTransit();
        }
        return owner;
    }

    /** This node's open rooms, in the order in which it got them. */
    public synchronized List<Room> all() {
        return rooms.values().stream().filter(RoomRegistry::isOpen).toList();
    }

    synchronized Optional<Room> findByInvite(String typed) {
        return Optional.ofNullable(byInvite.get(Codes.normalizeInvite(typed)));
    }

    Optional<RoomType> findType(String name) {
        return Optional.ofNullable(types.get(name));
    }

    synchronized Cluster.Load load() {
        int players = 0;
        for (Room room : rooms.values()) {
            players += room.seating().players();
        }
        return new Cluster.Load(rooms.size() + opening, players);
    }

    FailedRooms failed() {
        return failed;
    }

    RoomLoader loader() {
        return loader;
    }

    /** The rooms that another node may be running. */
    synchronized List<Room> lost() {
        return staying.entrySet().stream()
                .filter(entry -> !entry.getValue().owns())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Gives the room's holding to the first who asks, which makes that one the only one to move it. */
    synchronized Optional<Holding> startLeaving(Room room) {
        return Optional.ofNullable(staying.remove(room));
    }

    synchronized void stop() {
        stopped = true;
    }

    static boolean isDurable(RoomType type) {
        return type.rules().durability() != Durability.NONE;
    }

    static Refusal stopping() {
        return new Refusal(Reason.SHUTDOWN, "The server is stopping");
    }

    private RoomSetup draw(RoomType type, Map<String, String> properties, Access access, boolean permanent) {
        String id = Codes.roomId(random);
        Optional<String> invite = access == Access.INVITE ? Optional.of(Codes.invite(random)) : Optional.empty();
        return new RoomSetup(id, type, properties, access == Access.PUBLIC, invite, permanent, random.nextLong(), 1);
    }

    /** Empty if a code is taken. The store decides that, and is not waited for under the lock. */
    private Optional<Room> tryOpen(RoomSetup setup, Optional<String> startupKey, List<String> playerIds) {
        admit();
        try {
            return holdings.insert(StoredRoom.of(setup, startupKey), isDurable(setup.type()))
                    .map(holding -> create(setup, holding, playerIds));
        } finally {
            synchronized (this) {
                opening--;
            }
        }
    }

    private Room create(RoomSetup setup, Holding holding, List<String> playerIds) {
        try {
            Room room = factory.create(setup, holding);
            playerIds.forEach(playerId -> room.seating().reserve(playerId, false));
            run(room, holding);
            return room;
        } catch (RuntimeException failure) {
            holding.delete();
            throw failure;
        }
    }

    private synchronized void admit() {
        int limit = cluster.settings().maxRooms();
        if (stopped) {
            throw stopping();
        } else if (cluster.isDraining()) {
            throw new Refusal(Code.SERVER_FULL, "The server is draining, and takes no new rooms");
        } else if (rooms.size() + opening >= limit) {
            throw new Refusal(Code.SERVER_FULL, "The server has its limit of " + limit + " rooms");
        }
        opening++;
    }

    synchronized void run(Room room, Holding holding) {
        rooms.put(room.setup().id(), room);
        room.setup().invite().ifPresent(code -> byInvite.put(code, room));
        staying.put(room, holding);
        openListeners.forEach(listener -> listener.accept(room));
        sync.schedule(room, () -> forget(room, holding));
    }

    private synchronized void forget(Room room, Holding holding) {
        Optional<Room.Failure> failure = room.failure().filter(Room.Failure::saved);
        if (failure.isPresent()) {
            failed.failed(room.setup().id(), holding, failure.get());
        } else if (!room.isSuspended()) {
            holding.close(stopped);
        }
        rooms.remove(room.setup().id(), room);
        room.setup().invite().ifPresent(code -> byInvite.remove(code, room));
        staying.remove(room);
    }

    /** True from the room's last tick, while the store may still list it. */
    private synchronized boolean hasClosed(String id) {
        Room room = rooms.get(id);
        return room == null ? holdings.isDeleting(id) : !isOpen(room) && !room.isSuspended();
    }

    private static boolean isOpen(Room room) {
        return room.status().state() != RoomState.CLOSED;
    }
}
