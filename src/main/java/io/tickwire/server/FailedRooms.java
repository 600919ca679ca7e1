package io.tickwire.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holding;
import io.tickwire.game.Reason;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.schema.WireException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Decides what becomes of a saved room that cannot go on. It returns from its last good save, unless it cannot be loaded,
 * hangs or keeps failing. Then it is set aside, and this node leaves it alone until an admin asks. Safe for any thread.
 */
final class FailedRooms {
    /** The failure at which a room is set aside, if each came within {@link #IN_A_ROW} of the last. */
    static final int MAX_FAILURES = 3;

    static final Duration IN_A_ROW = Duration.ofMinutes(1);

    private static final System.Logger LOG = System.getLogger(FailedRooms.class.getName());

    /** Longer than another node takes to fail at a room, or the two would pass it back and forth for ever. */
    private static final int SWEEPS_TO_FORGET = 60;

    private final String node;
    private final Cache<String, Integer> failures;

    /** With the sweeps since each was last seen without an owner. */
    private final Map<String, Integer> setAside = new ConcurrentHashMap<>();

    FailedRooms(Cluster cluster) {
        node = cluster.settings().nodeId();
        failures = Caffeine.newBuilder()
                .ticker(cluster.clock()::getAsLong)
                .executor(Runnable::run)
                .expireAfterWrite(IN_A_ROW)
                .build();
    }

    void failed(String roomId, Holding holding, Room.Failure failure) {
        // Each attempt at a room that hangs would cost another thread.
        if (failure.hung() || failures.asMap().merge(roomId, 1, Integer::sum) >= MAX_FAILURES) {
            setAside(roomId, holding, failure.cause(), true);
            failure.links().forEach(link -> link.fail(Cluster.roomFailed().reason()));
        } else {
            holding.rollBack(node);
            Reason returning = new Reason(Code.UNAVAILABLE, "The room failed, and is returning from its last save");
            failure.links().forEach(link -> link.fail(returning));
        }
    }

    void unreadable(String roomId, Holding holding, Throwable cause) {
        setAside(roomId, holding, cause, false);
    }

    boolean isSetAside(String roomId) {
        return setAside.containsKey(roomId);
    }

    List<String> setAside() {
        return setAside.entrySet().stream()
                .filter(room -> room.getValue() == 0)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** Lets this node try the room again. */
    void forget(String roomId) {
        setAside.remove(roomId);
    }

    /** Forgets, in time, those that have been deleted or that another node runs. */
    void sweep(Predicate<String> stillSetAside) {
        setAside.replaceAll((id, sweeps) -> stillSetAside.test(id) ? 0 : sweeps + 1);
        setAside.values().removeIf(sweeps -> sweeps > SWEEPS_TO_FORGET);
    }

    static String describe(Throwable cause) {
        return cause instanceof WireException ? String.valueOf(cause.getMessage()) : cause.toString();
    }

    private void setAside(String roomId, Holding holding, Throwable cause, boolean failed) {
        LOG.log(Level.ERROR, "Room " + roomId + " is set aside, and its save is kept: " + describe(cause));
        failures.invalidate(roomId);
        setAside.put(roomId, 0);
        holding.setAside(describe(cause), failed);
    }
}
