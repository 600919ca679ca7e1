package io.tickwire.storage;

import static io.tickwire.storage.RoomStoreContract.LEASE;
import static io.tickwire.storage.RoomStoreContract.node;
import static io.tickwire.storage.RoomStoreContract.room;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.cluster.Write;
import io.tickwire.room.context.EncodedSave;
import io.tickwire.storage.sql.Sql;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteBackupTest {
    private static final List<String> ROOMS = List.of("r", "s");

    private final Path folder;
    private final Path file;
    private final Path backup;
    private final Database server;

    SqliteBackupTest(@TempDir Path folder) {
        this.folder = folder;
        file = folder.resolve("tickwire.db");
        backup = folder.resolve("it's 100% #1/monday.db");
        server = Database.open(file.toString(), null, null);
        ROOMS.forEach(id -> server.rooms().insert(room(id), "a"));
        save(1);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aBackupUnderSteadyWritesEndsAndHoldsOneMoment() throws IOException {
        AtomicInteger saved = new AtomicInteger(1);
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            while (!done.get()) {
                save(saved.get() + 1);
                saved.incrementAndGet();
            }
        });
        try {
            for (int round = 0; saved.get() < 20 && !writer.isDone(); round++) {
                int before = saved.get();
                Path copy = folder.resolve(round + ".db");
                SqliteBackup.take("jdbc:sqlite:" + file, copy);

                List<Integer> gold = goldIn(copy);
                assertThat(gold.get(0)).isEqualTo(gold.get(1)).isGreaterThanOrEqualTo(before);
            }
        } finally {
            done.set(true);
            writer.join();
        }
    }

    @Test
    void aBackupIsOnePrivateFileAndReplacesNothing() throws IOException {
        SqliteBackup.take(file.toString(), backup);
        save(2);

        assertThatThrownBy(() -> SqliteBackup.take(file.toString(), backup)).hasMessageContaining("exists");
        assertThat(folder.resolve("it's 100% #1").toFile().list()).containsExactly("monday.db");
        assertThat(Files.getPosixFilePermissions(backup)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(goldIn(Files.move(backup, folder.resolve("moved.db")))).containsExactly(1, 1);
    }

    @Test
    void aRestoreAfterACrashIgnoresTheLeftOverLogAndCanBeUndone() throws IOException {
        SqliteBackup.take(file.toString(), backup);
        save(2);
        Path crashed = Files.copy(file, folder.resolve("crashed.db"));
        assertThat(Files.copy(Path.of(file + "-wal"), Path.of(crashed + "-wal")))
                .isNotEmptyFile();

        Path kept = SqliteBackup.restore(backup, crashed.toString()).orElseThrow();
        assertThat(goldIn(crashed)).containsExactly(1, 1);

        SqliteBackup.restore(kept, crashed.toString());
        assertThat(goldIn(crashed)).containsExactly(2, 2);
    }

    @Test
    void aRestoreKeepsEvenADamagedDatabaseAndNeedsNoneToBeThere() throws IOException {
        SqliteBackup.take(file.toString(), backup);
        Path damaged = Files.writeString(folder.resolve("damaged.db"), "rubble");
        Path fresh = folder.resolve("new machine/tickwire.db");

        assertThat(SqliteBackup.restore(backup, damaged.toString()).orElseThrow())
                .hasContent("rubble");
        assertThat(SqliteBackup.restore(backup, fresh.toString())).isEmpty();
        assertThat(goldIn(damaged)).isEqualTo(goldIn(fresh)).containsExactly(1, 1);
    }

    @Test
    void aRestoreIsRefusedUnderARunningServer() throws IOException {
        SqliteBackup.take(file.toString(), backup);

        assertThatThrownBy(() -> SqliteBackup.restore(backup, file.toString()))
                .hasMessageContainingAll("A server is using", "Stop it");
        save(2);
        server.close();
        assertThat(goldIn(file)).containsExactly(2, 2);
        assertThat(folder).isDirectoryNotContaining("glob:**.{partial,replaced-*}");
    }

    @Test
    void whatIsNoWholeBackupIsRefusedAndTheDatabaseStays() throws IOException, SQLException {
        SqliteBackup.take(file.toString(), backup);
        server.close();
        byte[] whole = Files.readAllBytes(backup);
        byte[] before = Files.readAllBytes(file);
        try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + folder + "/shop.db")) {
            new Sql(other).execute("CREATE TABLE orders (id)");
        }

        assertNotRestored(Files.write(folder.resolve("cut.db"), Arrays.copyOf(whole, whole.length / 2)), "malformed");
        assertNotRestored(Files.writeString(folder.resolve("notes"), "text".repeat(99)), "not a database");
        assertNotRestored(Files.createFile(folder.resolve("empty.db")), "no database of Tickwire's");
        assertNotRestored(folder.resolve("shop.db"), "no database of Tickwire's");
        assertNotRestored(folder.resolve("absent.db"), "There is no file");
        assertThat(file).hasBinaryContent(before);
        assertThat(folder).isDirectoryNotContaining("glob:**.{partial,replaced-*}");
    }

    @Test
    void aDatabaseThatIsMissingOrNoFileIsNamedAndNotMadeUp() {
        assertThatThrownBy(() -> SqliteBackup.take(folder + "/typo.db", backup)).hasMessageContaining("typo.db");
        assertThatThrownBy(() -> SqliteBackup.take("postgres://u:hunter2@/db", backup))
                .hasMessageContaining("pg_dump")
                .hasMessageNotContaining("hunter2");
        assertThat(folder.resolve("typo.db")).doesNotExist();
        assertThat(backup).doesNotExist();
    }

    private void assertNotRestored(Path from, String cause) {
        assertThatThrownBy(() -> SqliteBackup.restore(from, file.toString()))
                .hasMessageContainingAll(from.toString(), cause);
    }

    /** Both rooms in one commit. */
    private void save(int gold) {
        byte[] checkpoint = ByteBuffer.allocate(100_000).putInt(gold).array();
        List<Write> writes = ROOMS.stream()
                .<Write>map(id -> new Write.Save(id, 1, EncodedSave.whole(checkpoint)))
                .toList();
        assertThat(server.rooms().write("a", writes)).isEmpty();
    }

    private static List<Integer> goldIn(Path file) {
        try (Database database = Database.open(file.toString(), null, null)) {
            database.rooms().renew(node("b"), LEASE);
            return database.rooms().claim("b", ROOMS).stream()
                    .map(claim ->
                            ByteBuffer.wrap(claim.checkpoint().orElseThrow()).getInt())
                    .toList();
        }
    }
}
