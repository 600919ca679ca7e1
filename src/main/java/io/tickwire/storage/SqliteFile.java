package io.tickwire.storage;

import io.tickwire.storage.sql.Sql;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/**
 * The file that a storage URL names. It holds secrets, so only its owner may read it.
 *
 * @param parameters for the driver, with their question mark, or empty
 */
record SqliteFile(Path path, String parameters) {
    static final String PREFIX = "jdbc:sqlite:";

    private static final Set<PosixFilePermission> PRIVATE =
            Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);

    /** A path has no scheme, though it may have a drive. Nor is it a list of settings, which may hold a password. */
    static boolean matches(String url) {
        return url.startsWith(PREFIX) || !(url.isBlank() || url.matches("(?s)[\\w+.-]{2,}:.*|[^?]*(=|://).*"));
    }

    static SqliteFile parse(String url) {
        String[] parts = url.replaceFirst("^" + PREFIX + "(file:)?", "").split("\\?", 2);
        if (parts[0].isBlank() || parts[0].startsWith(":")) {
            throw new IllegalArgumentException("tickwire.storage.url must name a file, as in jdbc:sqlite:tickwire.db");
        } else if (parts[0].contains("${")) {
            // Boot leaves a placeholder that it cannot fill, and a file of that name is not where saves were meant to
            // go.
            throw new IllegalArgumentException("tickwire.storage.url must not have a placeholder that has no value");
        }
        return new SqliteFile(Path.of(parts[0]).toAbsolutePath(), parts.length > 1 ? "?" + parts[1] : "");
    }

    /** Makes the file and its folder unless they exist, and returns its real path. */
    Path create() throws IOException {
        Path folder = path.getParent();
        if (folder == null || Files.isDirectory(path)) {
            throw new IOException("It is a folder, not a file");
        } else if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        try {
            return (isPosix(path)
                            ? Files.createFile(path, PosixFilePermissions.asFileAttribute(PRIVATE))
                            : Files.createFile(path))
                    .toRealPath();
        } catch (FileAlreadyExistsException e) {
            return path.toRealPath();
        }
    }

    /** Reads the first row of each table, which takes no longer in a large file. SQLite itself notices one that is cut short. */
    static void requireReadable(Connection connection) throws SQLException {
        Sql sql = new Sql(connection);
        for (String table : sql.strings("SELECT format('\"%w\"', name) FROM sqlite_schema WHERE type = 'table'")) {
            try {
                sql.exists("SELECT * FROM " + table + " LIMIT 1");
            } catch (SQLException e) {
                throw new SQLException("It is damaged: " + e.getMessage(), e);
            }
        }
    }

    /** Reads every page. Writing to a damaged file would spread the damage. */
    static void requireIntact(Connection connection) throws SQLException {
        String verdict = new Sql(connection).strings("PRAGMA quick_check(1)").get(0);
        if (!verdict.equals("ok")) {
            throw new SQLException("It is damaged: " + verdict.replace('\n', ' '));
        }
    }

    /** For a file that was copied here by hand. SQLite gives its journal the permissions of the file. */
    static void keepPrivate(Path file) {
        try {
            if (isPosix(file)) {
                Files.setPosixFilePermissions(file, PRIVATE);
            }
        } catch (IOException e) {
            System.getLogger(SqliteFile.class.getName())
                    .log(System.Logger.Level.WARNING, "Others may be able to read the secrets in " + file + ": " + e);
        }
    }

    static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
