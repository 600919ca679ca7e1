package io.tickwire.storage;

import io.tickwire.cluster.NodeBus;
import io.tickwire.cluster.Write;
import java.util.List;

/** What differs between SQLite and PostgreSQL. */
sealed interface Engine extends AutoCloseable permits SqliteEngine, PostgresEngine {
    /**
     * Pieces of SQL.
     *
     * @param now the time in milliseconds, as leases count it
     * @param unixTime the seconds since 1970
     * @param strings a query for the elements of a parameter that is a JSON array
     * @param skipLocked ends a query that locks its rows, and leaves out those that are locked
     */
    record Dialect(String now, String unixTime, String strings, String skipLocked) {}

    Dialect dialect();

    boolean isShared();

    ConnectionPool work();

    /** For the table of nodes alone. */
    ConnectionPool leases();

    NodeBus post();

    /** Returns the ids of the rooms that took their write. */
    List<String> write(String node, List<Write> writes);

    @Override
    void close();
}
