package io.tickwire.room;

import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Reason;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.recording.TickSink;
import io.tickwire.simulation.Op;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a room is being recorded to, if anywhere. A sink that throws is dropped, and the room goes on. */
final class RecordingHook {
    private static final System.Logger LOG = System.getLogger(RecordingHook.class.getName());

    private @Nullable TickSink sink;

    Optional<String> id() {
        return Optional.ofNullable(sink).map(TickSink::id);
    }

    boolean isOn() {
        return sink != null;
    }

    void start(TickSink fresh, long tick, Snapshot world) {
        sink = fresh;
        write(tick, world, List.of());
    }

    void tick(World world, List<Op> ops) {
        if (isOn()) {
            write(world.tick(), world.snapshot(), ops);
        }
    }

    private void write(long tick, Snapshot world, List<Op> ops) {
        try {
            if (sink != null) {
                sink.tick(tick, world, ops);
            }
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "A recording failed and is stopped", e);
            end(new Reason(Code.INTERNAL_ERROR, "The recording failed on the server"));
        }
    }

    void end(Reason reason) {
        TickSink ended = sink;
        sink = null;
        try {
            if (ended != null) {
                ended.end(reason);
            }
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "A recording could not be ended", e);
        }
    }
}
