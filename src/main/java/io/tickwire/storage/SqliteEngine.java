package io.tickwire.storage;

import io.tickwire.cluster.MemoryPost;
import io.tickwire.cluster.Post;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.Write;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.flywaydb.core.api.FlywayException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** A file that one server has to itself. */
final class SqliteEngine implements Engine {
    private static final String PREFIX = "jdbc:sqlite:";
    private static final Duration WAIT = Duration.ofMillis(2500);
    private static final Set<PosixFilePermission> PRIVATE =
            Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);
    private static final String HELD = " WHERE id = ? AND epoch = ? AND owner = ?";

    /** The clock stands still: a node that is alone is live until it leaves, whatever the machine's clock does. */
    private static final Dialect DIALECT = new Dialect("0", "unixepoch()", "SELECT value FROM json_each(?)", "");

    private record FileSource(DataSource dataSource) implements Pool.Source {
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

    private final FileClaim claim;
    private final Pool pool;
    private final Post post = new MemoryPost();

    private SqliteEngine(FileClaim claim, DataSource source) {
        this.claim = claim;
        pool = new Pool("sqlite", new FileSource(source), 1, WAIT);
    }

    /** A path has no scheme, though it may have a drive. Nor is it a list of settings, which may hold a password. */
    static boolean matches(String url) {
        return url.startsWith(PREFIX) || !(url.isBlank() || url.matches("(?s)[\\w+.-]{2,}:.*|[^?]*(=|://).*"));
    }

    static SqliteEngine open(String url) {
        String[] parts = url.replaceFirst("^" + PREFIX + "(file:)?", "").split("\\?", 2);
        if (parts[0].isBlank() || parts[0].startsWith(":")) {
            throw new IllegalArgumentException("tickwire.storage.url must name a file, as in jdbc:sqlite:tickwire.db");
        }
        Path file = Path.of(parts[0]).toAbsolutePath();
        try {
            return open(create(file), parts.length > 1 ? "?" + parts[1] : "");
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
    public Pool work() {
        return pool;
    }

    @Override
    public Pool leases() {
        return pool;
    }

    @Override
    public Post post() {
        return post;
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
        post.close();
        pool.close();
        claim.close();
    }

    private static boolean apply(Sql sql, String node, Write write) throws SQLException {
        String id = write.roomId();
        long epoch = write.epoch();
        if (write instanceof Write.Save save) {
            return save(sql, node, write, save.checkpoint());
        } else if (write instanceof Write.Release release) {
            if (release.checkpoint().isPresent()) {
                save(sql, node, write, release.checkpoint().get());
            }
            return sql.update(
                    "UPDATE tickwire_rooms SET owner = NULL, heir = ?" + HELD, release.heir(), id, epoch, node);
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
        source.setUrl(PREFIX + file + parameters);
        FileClaim claim = FileClaim.on(file);
        try (Connection connection = source.getConnection()) {
            if (!Migrations.areApplied(connection)) {
                Migrations.apply(source, "sqlite", Optional.empty());
            }
            new Sql(connection).execute("DELETE FROM tickwire_nodes");
            keepPrivate(file);
        } catch (SQLException | RuntimeException e) {
            claim.close();
            throw e;
        }
        return new SqliteEngine(claim, source);
    }

    private static Path create(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new IOException("It is a folder, not a file");
        } else if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        try {
            return (isPosix(file)
                            ? Files.createFile(file, PosixFilePermissions.asFileAttribute(PRIVATE))
                            : Files.createFile(file))
                    .toRealPath();
        } catch (FileAlreadyExistsException e) {
            return file.toRealPath();
        }
    }

    /** For a file that was copied back from a backup. SQLite gives its journal the permissions of the file. */
    private static void keepPrivate(Path file) {
        try {
            if (isPosix(file)) {
                Files.setPosixFilePermissions(file, PRIVATE);
            }
        } catch (IOException e) {
            System.getLogger(SqliteEngine.class.getName())
                    .log(System.Logger.Level.WARNING, "Others may be able to read the secrets in " + file + ": " + e);
        }
    }

    private static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
