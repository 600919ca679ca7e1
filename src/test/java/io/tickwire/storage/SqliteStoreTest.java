package io.tickwire.storage;

import io.tickwire.cluster.RoomStore;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends RoomStoreContract {
    private final Database database;

    SqliteStoreTest(@TempDir Path folder) {
        database = Database.open(folder.resolve("tickwire.db").toString(), null, null);
    }

    @Override
    RoomStore store() {
        return database.rooms();
    }

    @AfterEach
    void close() {
        database.close();
    }
}
