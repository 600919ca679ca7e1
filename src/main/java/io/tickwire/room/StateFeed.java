package io.tickwire.room;

import java.util.function.Consumer;

/** One connection's supply of state: the whole of it once, then what each tick adds. Each kind of room has its own. */
interface StateFeed {
    /** Whether the whole state is owed. Until it is collected, ticks add nothing. */
    boolean isPending();

    /** Whether the ticks so far have left out changes, which only the whole state would bring. */
    boolean isBehind();

    /** Owes the whole state again. */
    void restart();

    /** Gives the whole state, or else what this tick adds. Once for each flush. */
    void collect(boolean whole, Consumer<byte[]> messages);

    /** Gives a checksum of all that has been collected, if one is due. For a body that is about to leave. */
    default void check(Consumer<byte[]> messages) {}

    void close();
}
