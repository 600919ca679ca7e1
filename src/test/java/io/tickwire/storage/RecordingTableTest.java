package io.tickwire.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tickwire.recording.Archive;
import io.tickwire.recording.Recording;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecordingTableTest {
    private static final Duration DAY = Duration.ofDays(1);

    private final Postgres postgres = Postgres.fresh();
    private final Relay relay = postgres.relay();
    private final Database first = postgres.through(relay).open();
    private final Database second = postgres.open();
    private final Archive writer = first.recordings(100, DAY).orElseThrow();
    private final Archive other = second.recordings(100, DAY).orElseThrow();

    RecordingTableTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        first.close();
        second.close();
        relay.close();
    }

    @Test
    void anotherNodePlaysAMatchAfterItsWriterHasGone() throws IOException {
        Path sample = Path.of("src/test/resources/recordings/replicated-v1.twr");
        byte[] bytes = Files.readAllBytes(sample);
        try (OutputStream out = writer.target("match").open()) {
            for (int from = 0; from < bytes.length; from += 97) {
                out.write(bytes, from, Math.min(97, bytes.length - from));
                out.flush();
            }
        }
        first.close();

        Archive.Entry entry = other.find("match").orElseThrow();
        Recording played = Recording.open(other, entry);
        Recording expected = Recording.open(sample);
        assertThat(played.state(played.lastTick(), null)).isEqualTo(expected.state(expected.lastTick(), null));
        assertThat(other.read(entry, 0)).hasBinaryContent(bytes);
        assertThat(other.delete(entry)).isTrue();
        assertThatThrownBy(() -> other.read(entry, 0).read()).isInstanceOf(NoSuchFileException.class);
        assertThat(postgres.query("SELECT start FROM tickwire_store.tickwire_recording_pieces"))
                .isEmpty();
    }

    @Test
    void whatOneNodeIsWritingIsKeptByOthersUntilThatNodeFallsSilent() throws IOException {
        writer.target("ended").open().close();
        OutputStream out = writer.target("live").open();
        out.write(new byte[101]);
        out.flush();
        assertThat(other.delete(other.find("live").orElseThrow())).isFalse();

        letADayPass();
        writer.prune(id -> false);
        assertThat(other.prune(id -> false)).isFalse();
        assertThat(other.list()).extracting(Archive.Entry::id).containsExactly("live");

        letADayPass();
        assertThat(other.prune(id -> false)).isTrue();
        assertThat(other.list()).isEmpty();
        out.write(1);
        assertThatThrownBy(out::flush).hasMessageContaining("no longer has");
    }

    @Test
    void aRecordingOutlastsAnOutageUnlessTooMuchPilesUp() throws IOException {
        byte[] bytes = new byte[RecordingTable.PIECE_BYTES * 2 + 5];
        new java.util.Random(1).nextBytes(bytes);
        OutputStream small = writer.target("small").open();
        OutputStream large = writer.target("large").open();
        relay.cut();
        small.write(bytes);
        small.flush();
        large.write(new byte[RecordingTable.MAX_UNSENT_BYTES + 1]);
        assertThatThrownBy(large::flush).hasMessageContaining("wait for the database");

        relay.restore();
        await().until(() -> {
            small.flush();
            return other.find("small").orElseThrow().bytes() == bytes.length;
        });
        assertThat(other.read(other.find("small").orElseThrow(), 3))
                .hasBinaryContent(Arrays.copyOfRange(bytes, 3, bytes.length));
    }

    @Test
    void aRecordingThatEndsOrBeginsInAnOutageIsWholeAfterIt() throws IOException {
        OutputStream ending = writer.target("ending").open();
        relay.cut();
        ending.write(new byte[] {1, 2});
        ending.close();
        try (OutputStream brief = writer.target("brief").open()) {
            brief.write(3);
        }

        relay.restore();
        await().ignoreExceptions()
                .until(() -> writer.prune(id -> false) && other.list().stream().noneMatch(Archive.Entry::live));
        assertThat(other.read(other.find("ending").orElseThrow(), 0)).hasBinaryContent(new byte[] {1, 2});
        assertThat(other.read(other.find("brief").orElseThrow(), 0)).hasBinaryContent(new byte[] {3});
    }

    @Test
    void endedRecordingsWaitOnlyUpToALimit() {
        relay.cut();

        assertThatThrownBy(() -> {
                    for (int i = 0; i <= RecordingTable.MAX_ENDED_BYTES / RecordingTable.MAX_UNSENT_BYTES; i++) {
                        try (OutputStream out = writer.target("match-" + i).open()) {
                            out.write(new byte[RecordingTable.MAX_UNSENT_BYTES]);
                        }
                    }
                })
                .hasMessageContaining("of ended recordings wait");
    }

    private void letADayPass() {
        postgres.execute("UPDATE tickwire_store.tickwire_recordings SET modified = modified - 86400001,"
                + " live_until = greatest(0, live_until - 86400001)");
    }
}
