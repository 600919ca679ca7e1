package io.tickwire.server;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.demo.duel.Duel;
import io.tickwire.game.Reason;
import io.tickwire.recording.Archive;
import io.tickwire.recording.Recording;
import io.tickwire.storage.RecordingFolder;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveRecordingsTest {
    private final TestServer server = TestServer.of(Duel.duel().build());
    private final TestRoom room = server.open("duel");
    private final Path folder;
    private final Archive archive;
    private final LiveRecordings recordings;

    LiveRecordingsTest(@TempDir Path scratch) {
        Clock clock = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);
        folder = scratch.resolve("recordings");
        archive = new RecordingFolder(folder, 100, Duration.ofDays(1), clock);
        recordings = new LiveRecordings(archive, Long.MAX_VALUE, clock);
    }

    @Test
    void aRoomWhoseRecordingFailedPlaysOnAndCanBeRecordedAgain() throws IOException {
        Files.writeString(folder, "a file where the folder should be");
        String failed = start();
        room.tick(2);
        assertThat(recordings.failure(failed).orElseThrow()).contains("could not be written");
        assertThat(room.room().status().recording()).isEmpty();

        Files.delete(folder);
        String next = start();
        assertThat(next).isNotEqualTo(failed);
        assertThat(recordings.isLive(next)).isTrue();
        assertThat(room.room().status().recording()).contains(next);
        recordings.close();
    }

    @Test
    void aPausedRoomIsWrittenUpToItsLastTick() throws IOException {
        String id = start();
        room.tick(5);
        server.advanceUntil(room.room().control().pause()::isDone);
        recordings.write();
        server.advance(LiveRecordings.WRITE_INTERVAL);
        recordings.write();

        assertThat(open(id).lastTick()).isEqualTo(room.world().tick());
        recordings.close();
    }

    @Test
    void aClosedRoomLeavesACompleteRecording() throws IOException {
        String id = start();
        server.advanceUntil(room.room().control().close(new Reason(Reason.SHUTDOWN, "Good night"))::isDone);
        recordings.close();

        assertThat(open(id).isComplete()).isTrue();
        assertThat(open(id).endReason()).isEqualTo("Good night");
        assertThat(open(id).verify(Duel.duel().build())).isEmpty();
    }

    @Test
    void aLiveRecordingEndsIfItAloneExceedsTheTotal() throws IOException {
        String id = start();
        Files.write(folder.resolve("copied.twr"), new byte[100_000]);
        recordings.prune();

        assertThat(recordings.isLive(id)).isFalse();
        assertThat(open(id).endReason()).contains("total size");
    }

    private String start() {
        CompletableFuture<String> id = recordings.start(room.room());
        server.advanceUntil(id::isDone);
        recordings.write();
        return id.join();
    }

    private Recording open(String id) throws IOException {
        return Recording.open(archive, archive.find(id).orElseThrow());
    }
}
