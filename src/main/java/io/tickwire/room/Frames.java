package io.tickwire.room;

import io.tickwire.ecs.Snapshot;
import io.tickwire.game.World;
import io.tickwire.netcode.Frame;
import io.tickwire.netcode.FrameLog;
import io.tickwire.netcode.History;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.schema.Shapes;
import io.tickwire.simulation.Op;
import io.tickwire.simulation.WorldImage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The finished frames of a lockstep room. Each is encoded once, for all its clients. */
final class Frames implements Broadcast {
    final FrameLog log = new FrameLog();
    private final Journal journal;
    private final Shapes shapes;
    private final History history = new History(FrameLog.FRAMES);
    private Optional<byte[]> confirmed = Optional.empty();
    private byte @Nullable [] baseline;

    /** Nothing must have happened to the world yet. */
    Frames(Journal journal, Shapes shapes) {
        this.journal = journal;
        this.shapes = shapes;
        history.record(0, journal.world().snapshot());
    }

    @Override
    public StateFeed open(Member member) {
        return new FrameFeed(this);
    }

    /** Every frame is new to clients, so the revision is the last one's tick. */
    @Override
    public long revision() {
        return tick();
    }

    /** Takes the world as the last frame's, with all that a pause had added. */
    @Override
    public void startAt(long revision) {
        history.record(journal.world().tick(), journal.world().snapshot());
    }

    /** Ends the open frame if the clock has moved, and returns its operations. In a pause it stays open. */
    @Override
    public List<Op> flush() {
        World world = journal.world();
        if (world.tick() == tick()) {
            confirmed = Optional.empty();
            return List.of();
        }
        Frame frame = journal.endFrame(log, WorldImage.checksum(WorldImage.of(world, shapes)));
        history.record(frame.tick(), world.snapshot());
        confirmed = Optional.of(new LockstepMessage.Confirmed(frame.toTree(shapes)).encode());
        baseline = null;
        return frame.ops();
    }

    long tick() {
        return history.newestTick();
    }

    /** As the last frame left it; in a pause the room's own world may be further. */
    @Override
    public Snapshot world() {
        return history.at(tick()).orElseThrow();
    }

    /** The message for the frame that the last flush ended. */
    Optional<byte[]> confirmed() {
        return confirmed;
    }

    byte[] baseline() {
        if (baseline == null) {
            baseline = new LockstepMessage.Baseline(imageAt(tick())).encode();
        }
        return baseline;
    }

    /** For a tick that is still in the log. */
    List<Object> imageAt(long tick) {
        return WorldImage.of(history.at(tick).orElseThrow(), shapes);
    }
}
