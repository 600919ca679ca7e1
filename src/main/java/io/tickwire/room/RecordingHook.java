package io.tickwire.room;

import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Reason;
import io.tickwire.protocol.Code;
import io.tickwire.recording.TickSink;
import io.tickwire.simulation.Op;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tape that a room is being recorded on, if any. One that throws is dropped, and the room goes on. */
final class RecordingHook {
    private static final System.Logger LOG = System.getLogger(RecordingHook.class.getName());

    private @Nullable TickSink tape;

    Optional<String> id() {
        return Optional.ofNullable(tape).map(TickSink::id);
    }

    boolean isOn() {
        return tape != null;
    }

    void start(TickSink fresh, long tick, Snapshot world) {
        tape = fresh;
        tick(tick, world, List.of());
    }

    void tick(long tick, Snapshot world, List<Op> ops) {
        try {
            if (tape != null) {
                tape.tick(tick, world, ops);
            }
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "A recording failed and is stopped", e);
            end(new Reason(Code.INTERNAL_ERROR, "The recording failed on the server"));
        }
    }

    void end(Reason reason) {
        TickSink ended = tape;
        tape = null;
        try {
            if (ended != null) {
                ended.end(reason);
            }
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "A recording could not be ended", e);
        }
    }
}
