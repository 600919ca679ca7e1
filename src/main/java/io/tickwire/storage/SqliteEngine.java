package io.tickwire.storage;

import io.tickwire.cluster.NodeBus;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.Write;
import io.tickwire.cluster.memory.MemoryBus;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.flywaydb.core.api.FlywayException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** A file that one server has to itself. */
final class SqliteEngine implements Engine {
    private static final Duration WAIT = Duration.ofMillis(2500);
    private static final String HELD = " WHERE id = ? AND epoch = ? AND owner = ?";

    /** The clock stands still: a node that is alone is live until it leaves, whatever the machine's clock does. */
    private static final Dialect DIALECT = new Dialect("0", "unixepoch()", "SELECT value FROM json_each(?)", "");

    private record FileSource(DataSource dataSource) implements ConnectionPool.Source {
        @Override
        public Runnable watch(Connection connection, long bytes) {
            return () -> {};
        }

        @Override
        public boolean isRolledBack(SQLException failure) {
            return failure.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code;
        }

        @Override
        public Optional<SQLException> connectFailure() {
            return Optional.empty();
        }
    }

    private final DatabaseLock lock;
    private final ConnectionPool pool;
    private final NodeBus bus = new MemoryBus();

    private SqliteEngine(DatabaseLock lock, DataSource source) {
        this.lock = lock;
        pool = new ConnectionPool("sqlite", new FileSource(source), 1, WAIT);
    }

    static SqliteEngine open(SqliteFile named) {
        Path file = named.path();
        try {
            return open(named.create(), named.parameters());
        } catch (IOException e) {
            throw new StorageFailure("Cannot write the database " + file + " or its folder: " + e, false, e);
        } catch (SQLException | FlywayException e) {
            throw new StorageFailure("Cannot use " + file + " as a SQLite database: " + e.getMessage(), false, e);
        }
    }

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public ConnectionPool work() {
        return pool;
    }

    @Override
    public ConnectionPool leases() {
        return pool;
    }

    @Override
    public NodeBus post() {
        return bus;
    }

    @Override
    public List<String> write(String node, List<Write> writes) {
        return pool.transact(sql -> {
            List<String> taken = new ArrayList<>();
            for (Write write : writes) {
                if (apply(sql, node, write)) {
                    taken.add(write.roomId());
                }
            }
            return taken;
        });
    }

    @Override
    public void close() {
        bus.close();
        pool.close();
        lock.close();
    }

    private static boolean apply(Sql sql, String node, Write write) throws SQLException {
        String id = write.roomId();
        long epoch = write.epoch();
        if (write instanceof Write.Save save) {
            return save(sql, node, write, save.save().bytes());
        } else if (write instanceof Write.Release release) {
            if (release.save().isWhole()) {
                save(sql, node, write, release.save().bytes());
            }
            return sql.update(
                    "UPDATE tickwire_rooms SET owner = NULL, heir = ?" + HELD, release.successor(), id, epoch, node);
        } else if (write instanceof Write.SetAside aside) {
            String update = "UPDATE tickwire_rooms SET owner = NULL, startup_key = NULL, problem = ?, heir = ?";
            Optional<String> heir = aside.failed() ? Optional.of(node) : Optional.empty();
            return sql.update(update + HELD, aside.problem(), heir, id, epoch, node);
        }
        return sql.update("DELETE FROM tickwire_rooms" + HELD, id, epoch, node);
    }

    private static boolean save(Sql sql, String node, Write write, byte[] checkpoint) throws SQLException {
        return sql.update(
                "INSERT INTO tickwire_checkpoints (room_id, data) SELECT id, ? FROM tickwire_rooms" + HELD
                        + " ON CONFLICT (room_id) DO UPDATE SET data = excluded.data",
                checkpoint,
                write.roomId(),
                write.epoch(),
                node);
    }

    private static SqliteEngine open(Path file, String parameters) throws IOException, SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        config.setBusyTimeout((int) WAIT.toMillis());
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl(SqliteFile.PREFIX + file + parameters);
        DatabaseLock lock = DatabaseLock.on(file);
        try (Connection connection = source.getConnection()) {
            SqliteFile.requireIntact(connection);
            if (!Migrations.areApplied(connection)) {
                Migrations.apply(source, "sqlite", Optional.empty());
            }
            new Sql(connection).execute("DELETE FROM tickwire_nodes");
            SqliteFile.keepPrivate(file);
        } catch (SQLException | RuntimeException e) {
            lock.close();
            throw e;
        }
        return new SqliteEngine(lock, source);
    }
}
