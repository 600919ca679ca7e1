package io.tickwire.storage;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tickwire.recording.Archive;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFolderTest {
    private static final Instant NOW = Instant.parse("2026-01-10T00:00:00Z");

    private final Path folder;
    private final RecordingFolder archive;

    RecordingFolderTest(@TempDir Path scratch) {
        folder = scratch.resolve("recordings");
        archive = new RecordingFolder(folder, 100, Duration.ofDays(7), Clock.fixed(NOW, ZoneOffset.UTC));
    }

    @Test
    void theFolderIsMadeOnlyForTheFirstFile() throws IOException {
        archive.target("a");
        assertThat(archive.prune(id -> false)).isTrue();
        assertThat(archive.list()).isEmpty();
        assertThat(folder).doesNotExist();
        add("a", 1, 0);
        assertThat(folder.resolve("a.twr")).exists();
    }

    @Test
    void whatIsTooOldGoesAndThenTheOldestUntilTheRestFit() throws IOException {
        add("ancient", 1, 8);
        add("live", 40, 6);
        archive.prune(id -> false);
        assertThat(archive.list()).extracting(Archive.Entry::id).containsExactly("live");

        add("older", 40, 3);
        add("newer", 40, 1);
        assertThat(archive.prune("live"::equals)).isTrue();
        assertThat(archive.list()).extracting(Archive.Entry::id).containsExactly("newer", "live");
    }

    @Test
    void liveRecordingsThatAloneAreTooMuchAreReportedAndKept() throws IOException {
        add("live", 101, 0);
        assertThat(archive.prune("live"::equals)).isFalse();
        assertThat(archive.find("live")).isPresent();
    }

    @Test
    void otherFilesAreNeitherFoundNorDeleted() throws IOException {
        add("a", 1, 0);
        Path outside = Files.write(folder.resolveSibling("outside.twr"), new byte[500]);
        Path notes = Files.write(folder.resolve("notes.txt"), new byte[500]);

        assertThat(archive.find("../outside")).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> archive.target("../outside"));
        assertThat(archive.prune(id -> false)).isTrue();
        assertThat(List.of(outside, notes, folder.resolve("a.twr"))).allMatch(Files::exists);
    }

    @Test
    void aRecordingThatWasCopiedInIsListedButNeitherCountedNorPruned() throws IOException {
        add("own", 60, 1);
        add("kept", 1, 9);
        Path kept = Files.move(folder.resolve("kept.twr"), folder.resolveSibling("kept.twr"));
        Path copied = Files.write(folder.resolve("20250101-120000-000-abcdef.twr"), new byte[500]);
        Files.setLastModifiedTime(copied, FileTime.from(Instant.EPOCH));
        assertThat(archive.prune(id -> false)).isTrue();

        Files.move(kept, folder.resolve("kept.twr"));
        assertThat(archive.prune(id -> false)).isTrue();

        assertThat(archive.list())
                .extracting(Archive.Entry::id)
                .containsExactly("own", "kept", "20250101-120000-000-abcdef");
    }

    @Test
    void aLaterRunPrunesWhatAnEarlierOneRecorded() throws IOException {
        add("ancient", 1, 8);
        new RecordingFolder(folder, 100, Duration.ofDays(7), Clock.fixed(NOW, ZoneOffset.UTC)).prune(id -> false);
        assertThat(archive.list()).isEmpty();
    }

    private void add(String id, int bytes, int daysAgo) throws IOException {
        try (OutputStream out = archive.target(id).open()) {
            out.write(new byte[bytes]);
        }
        Files.setLastModifiedTime(folder.resolve(id + ".twr"), FileTime.from(NOW.minus(Duration.ofDays(daysAgo))));
    }
}
