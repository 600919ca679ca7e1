package io.tickwire.admin;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tickwire.game.RoomType;
import io.tickwire.game.Rules;
import io.tickwire.netcode.FrameLog;
import io.tickwire.room.Room;
import io.tickwire.room.RoomDetails;
import io.tickwire.room.RoomStatus;
import io.tickwire.room.WorldDump;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.lockstep.Desync;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the admin routes read and write. The names are the wire format, so no record of the core is sent as it is. */
final class Bodies {
    record NewRoom(
            String type,
            @Nullable String key,
            @Nullable Map<String, String> properties,
            @JsonProperty("private") @Nullable Boolean isPrivate) {}

    record Kick(String playerId, @Nullable String message) {}

    record Move(@Nullable String node) {}

    record Types(List<Type> items) {}

    record Type(
            String name,
            int tickRate,
            int maxPlayers,
            int maxSpectators,
            Map<String, List<String>> properties,
            Map<String, Object> schema) {
        static Type of(RoomType type) {
            Rules.Admission admission = type.rules().admission();
            return new Type(
                    type.name(),
                    type.rules().tickRate(),
                    admission.maxPlayers(),
                    admission.maxSpectators(),
                    new TreeMap<>(admission.properties()),
                    type.rules().catalog().schema().toTree());
        }
    }

    record Summary(
            String id,
            String type,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String key,

            String state,
            boolean paused,
            long tick,
            int tickRate,
            long revision,
            int players,
            int maxPlayers,
            int spectators,
            int entities,
            boolean locked,
            @JsonProperty("private") boolean isPrivate,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String invite,

            Map<String, String> properties,
            long bytesSent,
            long tickMicros,
            boolean lockstep,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String recording,

            String durability,
            long epoch,
            String node,
            String url) {
        static Summary of(Room room, RoomStatus status, Duration tickTime, String node, String url) {
            RoomSetup setup = room.setup();
            Rules rules = setup.type().rules();
            return new Summary(
                    setup.id(),
                    setup.type().name(),
                    setup.key().orElse(null),
                    status.state().name().toLowerCase(Locale.ROOT),
                    status.paused(),
                    status.tick(),
                    rules.tickRate(),
                    status.revision(),
                    status.players(),
                    rules.admission().maxPlayers(),
                    status.spectators(),
                    status.entities(),
                    room.seating().isLocked(),
                    !setup.listed(),
                    setup.invite().orElse(null),
                    setup.properties(),
                    status.bytesSent(),
                    TimeUnit.MICROSECONDS.convert(tickTime),
                    rules.lockstep(),
                    status.recording().orElse(null),
                    rules.durability().name().toLowerCase(Locale.ROOT),
                    setup.epoch(),
                    node,
                    url);
        }
    }

    record RoomPage(
            List<Summary> items,
            int page,
            int size,
            int total,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<String> silentNodes) {}

    record Details(@JsonUnwrapped Summary room, List<Seat> seats, Map<String, Long> bytesByComponent) {}

    record Seat(String playerId, String name, long entity, boolean spectator, boolean connected) {
        static Seat of(RoomDetails.Seat seat) {
            return new Seat(seat.playerId(), seat.name(), seat.entity(), seat.spectator(), seat.connected());
        }
    }

    record State(long tick, long revision, Map<String, Object> singletons, List<Row> entities) {
        static State of(WorldDump dump) {
            return new State(
                    dump.status().tick(),
                    dump.status().revision(),
                    dump.singletons(),
                    dump.entities().stream()
                            .map(row -> new Row(row.id(), row.parent(), row.components()))
                            .toList());
        }
    }

    record Row(long id, @Nullable Long parent, Map<String, Object> components) {}

    record DesyncReports(List<DesyncReport> items) {}

    record DesyncReport(
            String playerId,
            String name,
            long tick,
            List<Difference> differences,
            List<String> serverLines,
            List<String> clientLines,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String note) {
        static DesyncReport of(Desync desync) {
            return new DesyncReport(
                    desync.playerId(),
                    desync.name(),
                    desync.tick(),
                    desync.differences().stream().map(Difference::of).toList(),
                    desync.serverLines(),
                    desync.clientLines(),
                    desync.note().orElse(null));
        }
    }

    record Difference(long entity, String component, String field, String server, String client) {
        static Difference of(Desync.Difference found) {
            return new Difference(found.entity(), found.component(), found.field(), found.server(), found.client());
        }
    }

    record LoggedFrames(List<LoggedFrame> items) {}

    record LoggedFrame(long tick, List<String> ops, long checksum, List<String> lines) {
        static LoggedFrame of(FrameLog.Entry entry) {
            return new LoggedFrame(
                    entry.tick(),
                    entry.opsAsText(),
                    Integer.toUnsignedLong(entry.checksum().orElseThrow()),
                    entry.lines());
        }
    }

    private Bodies() {}

    /** In ISO 8601, from milliseconds since 1970. */
    static String time(long millis) {
        return Instant.ofEpochMilli(millis).toString();
    }
}
