package io.tickwire.room.context;

import io.tickwire.Internal;
import io.tickwire.game.Reason;

/** Where a node reports what it does. Called on tick and network threads, so it must never block. */
@Internal
public interface Telemetry {
    default void ticked(String type, long nanos) {}

    /** A tick ended after the next one was due. */
    default void overran(String type) {}

    default void sent(int bytes) {}

    default void received(int bytes) {}

    /** The cause is gap, invalid or checksum when the client asked, and backlog when the server decided. */
    default void resynced(String type, String cause) {}

    /** A lockstep client's world differed from the server's. */
    default void desynced(String type) {}

    /** A connection, join, input or command was refused. The code may be a game's own. */
    default void refused(String code) {}

    default void closed(String type, Reason reason) {}

    default void callTimedOut(String type) {}

    /** A room failed, and either returns from its save or is set aside. */
    default void failed(String type) {}

    /** A game's code threw. That fails the one command, input or join that caused it, or else the room. */
    default void threw(String type, Throwable failure) {}
}
