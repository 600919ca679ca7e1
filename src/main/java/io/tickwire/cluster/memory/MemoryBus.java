package io.tickwire.cluster.memory;

import io.tickwire.Internal;
import io.tickwire.cluster.NodeBus;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The bus of nodes in one process, and so of a node that is alone. It delivers on the sender's thread. */
@Internal
public final class MemoryBus implements NodeBus {
    private final Map<String, Consumer<byte[]>> receivers = new ConcurrentHashMap<>();

    @Override
    public void listen(String node, Consumer<byte[]> receiver) {
        receivers.put(node, receiver);
    }

    @Override
    public void send(String node, byte[] message) {
        receivers.getOrDefault(node, lost -> {}).accept(message);
    }

    @Override
    public void close() {
        receivers.clear();
    }
}
