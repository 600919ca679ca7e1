package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.RoomFactory;
import io.tickwire.room.RoomSetup;
import io.tickwire.room.RoomState;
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
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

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
    private final int maxRooms;
    private final Map<String, Room> rooms = new LinkedHashMap<>();
    private final Map<String, Room> byInvite = new HashMap<>();
    private final List<Consumer<Room>> openListeners = new ArrayList<>();
    private boolean stopped;

    /** The random numbers make ids, invite codes and seeds, so outside a test they must be secure ones. */
    public RoomRegistry(
            Collection<RoomType> types, RoomFactory factory, RoomSyncService sync, Random random, int maxRooms) {
        for (RoomType type : types) {
            if (this.types.put(type.name(), type) != null) {
                throw new IllegalArgumentException("Two room types are named " + type.name());
            }
        }
        this.factory = factory;
        this.sync = sync;
        this.random = random;
        this.maxRooms = maxRooms;
    }

    /** The listener gets each new room before its first tick, under this registry's lock, and so must be quick. */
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
     * Creates a room and starts ticking it, or throws a {@link Refusal}.
     *
     * @param permanent whether it stays open while empty
     */
    public Room open(RoomType type, Map<String, String> properties, Access access, boolean permanent) {
        return open(type, properties, access, permanent, List.of());
    }

    /** The seats are promised before the first tick, in which the game may lock the room. */
    synchronized Room open(
            RoomType type, Map<String, String> properties, Access access, boolean permanent, List<String> playerIds) {
        Map<String, String> complete = RoomProperties.complete(type, properties);
        if (stopped) {
            throw new Refusal(Reason.SHUTDOWN, "The server is stopping");
        } else if (rooms.size() >= maxRooms) {
            throw new Refusal(Code.SERVER_FULL, "The server has its limit of " + maxRooms + " rooms");
        }
        String id = unused(Codes::roomId, rooms);
        Optional<String> invite =
                access == Access.INVITE ? Optional.of(unused(Codes::invite, byInvite)) : Optional.empty();
        Room room = factory.create(
                new RoomSetup(id, type, complete, access == Access.PUBLIC, invite, permanent, random.nextLong(), 1));
        playerIds.forEach(playerId -> room.seating().reserve(playerId, false));
        rooms.put(id, room);
        invite.ifPresent(code -> byInvite.put(code, room));
        openListeners.forEach(listener -> listener.accept(room));
        sync.schedule(room, () -> forget(room));
        return room;
    }

    /** The room with this id, or throws a {@link Refusal}. */
    public synchronized Room get(String id) {
        Room room = rooms.get(id);
        if (room == null || !isOpen(room)) {
            throw Seating.noSuchRoom();
        }
        return room;
    }

    /** The open rooms, oldest first. */
    public synchronized List<Room> all() {
        return rooms.values().stream().filter(RoomRegistry::isOpen).toList();
    }

    /** Opens no more rooms and closes all. Completes when every client has been sent the reason. */
    public synchronized CompletableFuture<Void> shutDown() {
        stopped = true;
        Reason reason = new Reason(Reason.SHUTDOWN, "The server is stopping");
        return CompletableFuture.allOf(rooms.values().stream()
                .map(room -> room.control().close(reason).exceptionally(closedAlready -> room.status()))
                .toArray(CompletableFuture<?>[]::new));
    }

    synchronized Optional<Room> findByInvite(String typed) {
        return Optional.ofNullable(byInvite.get(Codes.normalizeInvite(typed)));
    }

    private synchronized void forget(Room room) {
        rooms.remove(room.setup().id());
        room.setup().invite().ifPresent(byInvite::remove);
    }

    private static boolean isOpen(Room room) {
        return room.status().state() != RoomState.CLOSED;
    }

    private String unused(Function<Random, String> draw, Map<String, Room> taken) {
        return Stream.generate(() -> draw.apply(random))
                .filter(code -> !taken.containsKey(code))
                .findFirst()
                .orElseThrow();
    }
}
