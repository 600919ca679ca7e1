package io.tickwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tickwire.autoconfigure.TickwireAutoConfiguration;
import io.tickwire.demo.arena.Arena;
import io.tickwire.demo.duel.Duel;
import io.tickwire.game.RoomType;
import io.tickwire.recording.Archive;
import io.tickwire.recording.Recording;
import io.tickwire.room.Room;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.storage.Postgres;
import io.tickwire.storage.SqliteBackup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

/** What the jar of 0.1.0 left after recording a duel, and an arena in which Ada had a seat. */
class ReleasedFilesTest {
    private static final Path FILES = Path.of("src/test/resources/fixtures/0.1.0");
    private static final RoomType DUEL = Duel.duel().build();

    private final ApplicationContextRunner server = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(TickwireAutoConfiguration.class))
            .withBean("arena", RoomType.class, Arena::roomType)
            .withBean("duel", RoomType.class, () -> DUEL);

    @Test
    void itsSqliteFileIsRestoredAndItsRoomsPlayOn(@TempDir Path folder) throws IOException {
        String database = folder.resolve("tickwire.db").toString();
        SqliteBackup.restore(Files.copy(FILES.resolve("sqlite.db"), folder.resolve("backup.db")), database);

        // The second start reads what this build saved of them.
        for (int start = 0; start < 2; start++) {
            server.withPropertyValues("tickwire.storage.url=" + database)
                    .run(context -> assertPlaysOn(context, "r7sged9e", "h92jfny9"));
        }
    }

    @Test
    void itsPostgresRoomsPlayOnAndItsRecordingsThereAreWhole() throws IOException {
        Postgres postgres = Postgres.fresh();
        postgres.execute(Files.readString(FILES.resolve("postgresql.sql")));

        server.withPropertyValues(
                        "tickwire.storage.url=" + postgres.url(),
                        "tickwire.storage.username=" + postgres.username(),
                        "tickwire.storage.password=" + postgres.password(),
                        "tickwire.recordings.max-age=3650d")
                .run(context -> {
                    Archive archive = context.getBean(Archive.class);
                    List<Archive.Entry> entries = archive.list();
                    assertWhole(Recording.open(archive, entries.get(1)), Recording.open(archive, entries.get(0)));
                    assertPlaysOn(context, "zmk1j9rt", "716d674s");
                });
    }

    @Test
    void itsRecordingsAreWhole() throws IOException {
        assertWhole(Recording.open(FILES.resolve("arena.twr")), Recording.open(FILES.resolve("duel.twr")));
    }

    private static void assertPlaysOn(ApplicationContext context, String arena, String duel) {
        RoomDirectory rooms = context.getBean(RoomDirectory.class);
        await().untilAsserted(() ->
                assertThat(rooms.all()).extracting(room -> room.setup().id()).containsExactlyInAnyOrder(arena, duel));
        for (Room room : rooms.all()) {
            String world =
                    room.control().dump(Optional.empty()).join().entities().toString();
            long tick = room.status().tick();
            assertThat(tick).isGreaterThan(250);
            assertThat(world.contains("Ada"))
                    .as(world)
                    .isEqualTo(room.setup().id().equals(arena));
            await().until(() -> room.status().tick() > tick);
        }
    }

    private static void assertWhole(Recording arena, Recording duel) throws IOException {
        assertThat(List.of(arena, duel)).allMatch(Recording::isComplete);
        assertThat(arena.state(arena.lastTick(), null).toString()).contains("Ada");
        assertThat(duel.verify(DUEL)).isEmpty();
    }
}
