package io.tickwire.room.world;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Identity;
import io.tickwire.game.World;
import io.tickwire.netcode.FrameLog;
import io.tickwire.room.outbound.Outbox;
import io.tickwire.simulation.Op;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * All in which a replicated room differs from a lockstep one: how its world is changed, and how the changes reach
 * clients. A default suits the mode that has no use for the call.
 */
@Internal
public interface SyncMode {
    World world();

    /** The one way by which a room changes its world, but for joins and commands. */
    void apply(Op op);

    /** Throws a {@link Refusal} if nobody can join or resume just now. */
    default void checkJoin() {}

    /** Asks the game whether someone may come in. If it throws, the caller restores the world. */
    void admit(Identity identity);

    /** Gives a player an entity, with their data on it. If it throws, the caller restores the world. */
    Entity join(Identity identity, List<Record> data);

    /** The listener hears of each entity that is being destroyed, while it still has its components. */
    default void onDestroy(LongConsumer listener) {}

    /** Whether ticks that change nothing else still count for the game. */
    boolean dependsOnTick();

    /** Whether work is under way whose outcome the game waits for. */
    default boolean isCalling() {
        return false;
    }

    /** No game code has run yet in this tick. */
    default void beginTick() {}

    /** Opens the outbox of a member's new connection. */
    Outbox connect(Outbox.Recipient recipient);

    /** Throws a {@link Refusal} if an input that names no tick is too long. */
    default void checkUnstamped(byte[] input) {}

    /** The player's input for this tick has not come, so the last one stands. */
    default void guessed(Entity player) {}

    /** Room time has moved on, and no input has been applied yet. */
    default void beforeInputs() {}

    /** Called in a pause too. */
    default void afterSystems(long now) {}

    /** The room ends in a pause, so the next flush is the last although room time has not moved. */
    default void endInPause() {}

    /** Takes in the tick that has ended, and returns its operations if those are what clients get. */
    List<Op> flush();

    /** The world from which the next flush follows on. Only for the start of a tick. */
    Snapshot flushed();

    /** Rises with each flush that has something new for clients. */
    long revision();

    /** Goes on from a world that has been loaded. No outbox may be open yet. */
    void startAt(long revision);

    /** Adds a loaded player's identity to their entity or removes it, since the save may be of the other mode. */
    void fitIdentity(Entity player, Identity identity);

    /** The room has stopped. */
    default void stop() {}

    /** What a member's client may have of the world; empty if that is all. */
    default Optional<Map<Entity, List<Record>>> view(Entity member) {
        return Optional.empty();
    }

    default Map<String, Long> bytesByComponent() {
        return Map.of();
    }

    /** The latest, oldest first. */
    default List<FrameLog.Entry> frames() {
        return List.of();
    }
}
