package io.tickwire.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tickwire.Internal;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.game.Reason;
import io.tickwire.recording.Archive;
import io.tickwire.recording.Recorder;
import io.tickwire.recording.RecordingHeader;
import io.tickwire.room.Room;
import io.tickwire.room.context.RoomSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The recordings that a node is making. Safe for any thread; its lock is never held during I/O. */
@Internal
public final class LiveRecordings implements AutoCloseable {
    /** How often {@link #write} should be called. */
    public static final Duration WRITE_INTERVAL = Duration.ofMillis(100);

    /** How often {@link #prune} should be called. */
    public static final Duration PRUNE_INTERVAL = Duration.ofSeconds(10);

    private static final int REMEMBERED_FAILURES = 1000;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private record Live(Room room, Recorder recorder, CompletableFuture<String> started) {}

    private final Archive archive;
    private final long maxBytesEach;
    private final Clock clock;
    private final Map<String, Live> byId = new ConcurrentHashMap<>();
    private final Map<Room, Live> byRoom = new HashMap<>();

    /** A disk that has failed cannot say so itself. */
    private final Cache<String, String> failures =
            Caffeine.newBuilder().maximumSize(REMEMBERED_FAILURES).build();

    private long lastMillis;

    public LiveRecordings(Archive archive, long maxBytesEach, Clock clock) {
        this.archive = archive;
        this.maxBytesEach = maxBytesEach;
        this.clock = clock;
    }

    /** Gives the id once the room has handed over its first tick. A room that is being recorded keeps its recording. */
    public synchronized CompletableFuture<String> start(Room room) {
        Live live = byRoom.get(room);
        if (live == null || !live.recorder.isOpen()) {
            if (live != null) {
                detach(room);
            }
            live = begin(room);
            byRoom.put(room, live);
            byId.put(live.recorder.id(), live);
        }
        return live.started.copy();
    }

    /** Ends the room's recording, if it has one, and gives its id once the room has let go of it. */
    public synchronized CompletableFuture<Optional<String>> stop(Room room) {
        Live live = byRoom.remove(room);
        if (live == null) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        live.recorder.end(new Reason(Reason.CLOSED, "An admin stopped the recording"));
        return room.control().stopRecording().handle((status, closed) -> Optional.of(live.recorder.id()));
    }

    public boolean isLive(String id) {
        Live live = byId.get(id);
        return live != null && !live.recorder.isFinished();
    }

    /** Why a recent recording ended before its time, if it did. */
    public Optional<String> failure(String id) {
        Live live = byId.get(id);
        return live != null ? live.recorder.failure() : Optional.ofNullable(failures.getIfPresent(id));
    }

    /** Brings a live recording's file up to its room's last tick, on the caller's thread. */
    public void flush(String id) {
        Live live = byId.get(id);
        if (live != null) {
            live.recorder.write(true);
        }
    }

    /** Ends a recording now, so that its file can be deleted. */
    public void abandon(String id, String reason) {
        Live live = byId.get(id);
        if (live != null) {
            live.recorder.abandon(reason);
            live.recorder.write(true);
            release(live);
        }
    }

    /** Encodes and writes what the rooms have queued. */
    public void write() {
        for (Live live : byId.values()) {
            live.recorder.write(false);
            if (live.recorder.isFinished()) {
                release(live);
            }
        }
    }

    /** Applies the retention limits. If live recordings alone exceed them, the largest ends, by its own node. */
    public void prune() {
        try {
            if (!archive.prune(this::isLive)) {
                archive.list().stream()
                        .filter(entry -> entry.live() || isLive(entry.id()))
                        .max(Comparator.comparingLong(Archive.Entry::bytes))
                        .ifPresent(largest -> abandon(largest.id(), "Live recordings alone exceeded the total size"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (StorageFailure e) {
            System.getLogger(LiveRecordings.class.getName())
                    .log(System.Logger.Level.DEBUG, "Recordings were not pruned", e);
        }
    }

    /** Rooms that have closed have ended their recordings already; this writes the rest of those too. */
    @Override
    public void close() {
        byId.keySet().forEach(id -> abandon(id, "The server stopped before the room had closed"));
    }

    private Live begin(Room room) {
        RoomSetup setup = room.setup();
        lastMillis = Math.max(lastMillis + 1, clock.millis());
        Instant now = Instant.ofEpochMilli(lastMillis);
        // The node that had the room before has a clock of its own.
        String id = STAMP.format(now) + "-" + setup.id() + (setup.epoch() > 1 ? "-" + setup.epoch() : "");
        RecordingHeader header = RecordingHeader.of(setup.id(), setup.type(), setup.properties(), setup.seed(), now);
        Recorder recorder = new Recorder(id, header, setup.type().rules(), archive.target(id), maxBytesEach);
        CompletableFuture<String> started = room.control()
                .record(same -> recorder)
                .whenComplete((status, refusal) -> {
                    if (refusal != null) {
                        recorder.abandon("The room closed, or was too busy to be recorded");
                    }
                })
                .thenApply(status -> id);
        return new Live(room, recorder, started);
    }

    private synchronized void release(Live live) {
        live.recorder.failure().ifPresent(reason -> failures.put(live.recorder.id(), reason));
        byId.remove(live.recorder.id());
        if (byRoom.remove(live.room, live)) {
            detach(live.room);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A room that refuses has closed, and has no tape.
    private static void detach(Room room) {
        room.control().stopRecording();
    }
}
