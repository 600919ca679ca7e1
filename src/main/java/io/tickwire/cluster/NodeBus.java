package io.tickwire.cluster;

import io.tickwire.Internal;
import java.util.function.Consumer;

/** Carries messages between the nodes of one store, at most once and in no fixed order. Safe for any thread. */
@Internal
public interface NodeBus extends AutoCloseable {
    int MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

    /** Hands the node's messages to a receiver that does not block, from when this returns until {@link #close}. */
    void listen(String node, Consumer<byte[]> receiver);

    /** May block, and throw a {@link StorageFailure}. A message for a node that is not listening is lost. */
    void send(String node, byte[] message);

    @Override
    void close();
}
