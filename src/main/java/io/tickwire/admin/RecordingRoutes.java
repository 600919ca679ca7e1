package io.tickwire.admin;

import static io.tickwire.admin.NextTick.await;
import static io.tickwire.rest.Route.Caller.ADMIN;
import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tickwire.Internal;
import io.tickwire.admin.RecordingBodies.RecordingDetails;
import io.tickwire.admin.RecordingBodies.RecordingSummary;
import io.tickwire.admin.RecordingBodies.StartedRecording;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.recording.Archive;
import io.tickwire.recording.Recording;
import io.tickwire.recording.RecordingHeader;
import io.tickwire.rest.Call;
import io.tickwire.rest.Page;
import io.tickwire.rest.Reply;
import io.tickwire.rest.Route;
import io.tickwire.room.Room;
import io.tickwire.server.LiveRecordings;
import io.tickwire.server.directory.RoomDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.function.Function;

/** Starts and stops recordings, and serves their files and the states in them. */
@Internal
public final class RecordingRoutes {
    private static final String OF_ROOM = "/admin/rooms/{id}/recording";
    private static final String ALL = "/admin/recordings";
    private static final String ONE = ALL + "/{id}";
    private static final int OPENED = 16;

    private interface FileWork {
        Reply on(Call call, Archive.Entry entry) throws IOException;
    }

    private final RoomDirectory directory;
    private final LiveRecordings recordings;
    private final Archive archive;

    /** Opening reads a whole file, and a seek bar asks for many states. A file that has grown is another key. */
    private final Cache<Archive.Entry, Recording> opened =
            Caffeine.newBuilder().maximumSize(OPENED).build();

    public RecordingRoutes(RoomDirectory directory, LiveRecordings recordings, Archive archive) {
        this.directory = directory;
        this.recordings = recordings;
        this.archive = archive;
    }

    public List<Route> routes() {
        return List.of(
                ADMIN.may(POST, OF_ROOM)
                        .on(call -> directory.ownerOf(call.id()))
                        .answers(201, StartedRecording.class)
                        .to("startRecording", "Record a room from now on", this::start),
                ADMIN.may(DELETE, OF_ROOM)
                        .on(call -> directory.ownerOf(call.id()))
                        .answers(204, Void.class)
                        .to("stopRecording", "Stop recording a room", this::stop),
                ADMIN.may(GET, ALL)
                        .query("page", "size")
                        .answers(200, Page.typeOf(RecordingSummary.class))
                        .to("listRecordings", "List the recordings, newest first", this::list),
                ADMIN.may(GET, ONE)
                        .answers(200, RecordingDetails.class)
                        .to("getRecording", "Show a recording's ticks and why it ended", onFile(this::inspect)),
                ADMIN.may(DELETE, ONE)
                        .answers(204, Void.class)
                        .to("deleteRecording", "Delete a recording", onFile(this::delete)),
                ADMIN.may(GET, ONE + "/file")
                        .answers(200, Reply.Bytes.class)
                        .to("downloadRecording", "Download the file", onFile(this::download)),
                ADMIN.may(GET, ONE + "/state")
                        .query("tick")
                        .answers(200, Bodies.State.class)
                        .to("getRecordedState", "Dump the world at a tick, by default the last", onFile(this::state)));
    }

    private Reply start(Call call) {
        Room room = directory.get(call.id());
        String id = await(room, recordings.start(room));
        recordings.flush(id);
        recordings.failure(id).ifPresent(reason -> {
            throw new Refusal(Code.INTERNAL_ERROR, reason);
        });
        return Reply.of(201, new StartedRecording(id));
    }

    private Reply stop(Call call) {
        Room room = directory.get(call.id());
        await(room, recordings.stop(room)).ifPresent(recordings::flush);
        return Reply.noContent();
    }

    private Reply list(Call call) {
        try {
            return Reply.ok(Page.of(call, archive.list(), this::summary));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A file with no readable header is listed too, so that it can be found and deleted. */
    private RecordingSummary summary(Archive.Entry entry) {
        boolean live = entry.live() || recordings.isLive(entry.id());
        try {
            RecordingHeader header = RecordingHeader.read(archive, entry);
            return new RecordingSummary(
                    entry.id(),
                    header.roomId(),
                    header.type(),
                    header.lockstep(),
                    header.startedAt().toString(),
                    entry.bytes(),
                    live);
        } catch (IOException | IllegalArgumentException unreadable) {
            return new RecordingSummary(
                    entry.id(), "", "", false, entry.modified().toString(), entry.bytes(), live);
        }
    }

    private Reply inspect(Call call, Archive.Entry entry) throws IOException {
        RecordingSummary summary = summary(entry);
        Recording recording = open(entry);
        String reason = summary.live() ? null : recordings.failure(entry.id()).orElse(recording.endReason());
        return Reply.ok(new RecordingDetails(
                summary,
                recording.tickRate(),
                recording.firstTick(),
                recording.lastTick(),
                recording.isComplete(),
                reason));
    }

    private Reply delete(Call call, Archive.Entry entry) throws IOException {
        recordings.abandon(entry.id(), "An admin deleted the recording");
        if (!archive.delete(entry)) {
            throw new Refusal(Code.RECORDING_LIVE, "Another node is writing this recording; stop it first");
        }
        return Reply.noContent();
    }

    /** Sends no more than the entry's size, although a live recording goes on growing. */
    private Reply download(Call call, Archive.Entry entry) throws IOException {
        return Reply.attachment(entry.id() + Archive.SUFFIX, new Reply.Bytes(archive.read(entry, 0), entry.bytes()));
    }

    private Reply state(Call call, Archive.Entry entry) throws IOException {
        Recording recording = open(entry);
        String tick = call.query("tick").orElse(Long.toString(recording.lastTick()));
        if (!tick.matches("\\d{1,18}")) {
            throw new Refusal(
                    Code.INVALID,
                    "tick must be a whole number from " + recording.firstTick() + " to " + recording.lastTick());
        }
        RoomType game = directory.types().all().stream()
                .filter(type -> type.name().equals(recording.type()))
                .findFirst()
                .orElse(null);
        Recording.State state = recording.state(Long.parseLong(tick), game);
        List<Bodies.Row> rows = state.entities().stream()
                .map(row -> new Bodies.Row(row.id(), row.parent(), row.components()))
                .toList();
        // A recording keeps no revisions; the tick orders its states as well.
        return Reply.ok(new Bodies.State(state.tick(), state.tick(), state.singletons(), rows));
    }

    private Recording open(Archive.Entry entry) throws IOException {
        Recording recording = opened.getIfPresent(entry);
        if (recording == null) {
            recording = Recording.open(archive, entry);
            opened.put(entry, recording);
        }
        return recording;
    }

    private Function<Call, Reply> onFile(FileWork work) {
        return call -> {
            recordings.flush(call.id());
            try {
                return work.on(call, archive.find(call.id()).orElseThrow(() -> missing(call.id())));
            } catch (NoSuchFileException deletedMeanwhile) {
                throw missing(call.id());
            } catch (IllegalArgumentException e) {
                throw new Refusal(Code.INVALID, String.valueOf(e.getMessage()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private Refusal missing(String id) {
        return new Refusal(
                Code.NO_SUCH_RECORDING,
                "There is no such recording"
                        + recordings.failure(id).map(why -> ". " + why).orElse(""));
    }
}
