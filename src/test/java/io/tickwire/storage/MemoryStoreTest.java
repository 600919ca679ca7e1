package io.tickwire.storage;

import io.tickwire.cluster.MemoryStore;
import io.tickwire.cluster.RoomStore;

class MemoryStoreTest extends RoomStoreContract {
    private final RoomStore store = new MemoryStore(() -> 0, true);

    @Override
    RoomStore store() {
        return store;
    }
}
