package io.tickwire.storage;

import io.tickwire.cluster.RoomStore;
import io.tickwire.storage.sql.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends RoomStoreContract {
    private final Path file;
    private final Database database;

    SqliteStoreTest(@TempDir Path folder) {
        file = folder.resolve("tickwire.db");
        database = Database.open(file.toString(), null, null);
    }

    @Override
    RoomStore store() {
        return database.rooms();
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Override
    void addWaitingForAnn(int count) {
        try (Connection connection = DriverManager.getConnection(SqliteFile.PREFIX + file)) {
            new Sql(connection).execute(waitingForAnn(count));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
