package io.tickwire.storage;

import io.tickwire.cluster.RoomStore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresStoreTest extends RoomStoreContract {
    private final Postgres postgres = Postgres.fresh();
    private final Database database = postgres.open();

    @Override
    RoomStore store() {
        return database.rooms();
    }

    @AfterEach
    void empty() {
        postgres.execute(
                "SET search_path = tickwire_store; TRUNCATE tickwire_rooms, tickwire_nodes, tickwire_secrets CASCADE");
    }

    @AfterAll
    void close() {
        database.close();
    }
}
