package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.room.context.Epochs;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The nodes, their rooms and the rooms' checkpoints. A node is live while its lease, by the store's clock, lasts. Safe
 * for any thread. Each method is all or nothing, blocks for a few seconds at most, and may throw a
 * {@link StorageFailure}.
 */
@Internal
public interface RoomStore {
    /** @param checkpoint empty if none was ever written */
    record Claim(StoredRoom room, Optional<byte[]> checkpoint) {}

    /** How the last attempt to run a room went. Unless it is sound, the room is set aside. */
    enum Condition {
        SOUND,
        /** The node could not load it. */
        UNREADABLE,
        /** Its game failed too often, or hung. */
        FAILED;

        public static Condition of(boolean hasProblem, boolean hasSuccessor) {
            return !hasProblem ? SOUND : hasSuccessor ? FAILED : UNREADABLE;
        }
    }

    /** @param owner empty if no live node has the room */
    record Location(String roomId, Optional<Node> owner, Condition condition, boolean listed) {}

    record Orphan(String roomId, boolean inherited) {}

    record Unreadable(StoredRoom room, String problem, long bytes) {}

    /** Whether other nodes can use it. If not, whatever nodes it held when it was opened are gone. */
    boolean isShared();

    /** The value under this name. The first caller's proposal becomes it. */
    String secret(String name, String proposal);

    /** Enters or updates the node with a lease from now, forgets nodes that are long dead, and returns the live ones. */
    List<Node> renew(Node self, Duration lease);

    /** The live nodes, by id. */
    List<Node> nodes();

    /** Ends the node's lease at once. */
    void leave(String node);

    /** Returns false if its id, invite code or start-up key is taken. */
    boolean insert(StoredRoom room, String node);

    boolean hasStartupKey(String key);

    /**
     * One transaction, with at most one write for each room. Returns the ids of the rooms that refused theirs. With no
     * writes it changes nothing, but still fails if the store is down or full.
     */
    Set<String> write(String node, List<Write> writes);

    /** The rooms that no live node has and that this node may claim, those set aside included, oldest first. */
    List<Orphan> orphans(String node);

    /**
     * Makes the node the owner of those that are still its {@link #orphans}, if it is live itself. Each gets a higher
     * epoch, which is at least the store's time as {@link Epochs} counts it, and is no longer set aside.
     */
    List<Claim> claim(String node, Collection<String> roomIds);

    /** The epoch of each room that is listed under the node. */
    Map<String, Long> ownedBy(String node);

    Optional<Location> locate(String roomId);

    Optional<Location> locateInvite(String invite);

    /** The rooms that are set aside, oldest first. */
    List<Unreadable> unreadable();

    /** Deletes a room that is set aside. Returns false if there is none with this id. */
    boolean discard(String roomId);
}
