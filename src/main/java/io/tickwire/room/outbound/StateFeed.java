package io.tickwire.room.outbound;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.replication.Viewer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One connection's supply of state: the whole of it once, then what each tick adds. Each kind of room has its own, and the defaults suit one whose clients all get everything. */
@Internal
public interface StateFeed {
    /** Whether the whole state is owed. Until it is collected, ticks add nothing. */
    boolean isPending();

    /** Whether the ticks so far have left out changes, which only the whole state would bring. */
    default boolean isBehind() {
        return false;
    }

    /** Owes the whole state again. */
    void restart();

    /** Gives the whole state, or else what this tick adds. Once for each flush. */
    void collect(boolean whole, Consumer<byte[]> messages);

    /** Gives a checksum of all that has been collected, if one is due. For a body that is about to leave. */
    default void check(Consumer<byte[]> messages) {}

    /** Whether the client may know of an entity, which must exist. */
    default boolean sees(Entity entity) {
        return true;
    }

    /** Whether the client has one of these views. */
    default boolean isAmong(Predicate<Viewer> viewers) {
        return true;
    }

    /** The client predicts, as its stamped inputs show. */
    default void predicts() {}

    /** An input has been applied that was given while the player looked at a world this many ticks old. */
    default void inputApplied(long lag) {}

    /** As of the last input. */
    default long lag() {
        return 0;
    }

    /** A command has been applied, so its effects must not be held back behind its answer. */
    default void commandApplied() {}

    /** Takes a message that only this kind of room understands, and ignores any other. */
    default void receive(Outbox sender, ClientMessage message, long now) {}

    default void close() {}
}
