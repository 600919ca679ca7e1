package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.replication.Replicator;
import io.tickwire.replication.Viewer;
import java.util.function.Consumer;

/** A replicated room's feed: a FullState, then diffs and now and then a checksum. */
final class ViewFeed implements StateFeed {
    static final int CHECKSUM_SECONDS = 5;

    private final Replicator replicator;
    final Viewer viewer;
    private final long checksumTicks;
    private long ticksToChecksum;
    private boolean unchecked;

    ViewFeed(Replicator replicator, Viewer viewer, int tickRate, long session) {
        this.replicator = replicator;
        this.viewer = viewer;
        checksumTicks = (long) CHECKSUM_SECONDS * tickRate;
        // Spread out, so that a crowd's checksums do not all fall on one tick.
        ticksToChecksum = checksumTicks - session % tickRate;
    }

    /** The entity must exist. */
    boolean sees(Entity entity) {
        return replicator.sees(viewer, entity);
    }

    @Override
    public boolean isPending() {
        return viewer.isPending();
    }

    @Override
    public boolean isBehind() {
        return viewer.isBehind();
    }

    @Override
    public void restart() {
        viewer.awaitFullState();
    }

    @Override
    public void collect(boolean whole, Consumer<byte[]> messages) {
        byte[] message = whole ? replicator.fullState(viewer) : replicator.diff(viewer);
        if (message != null) {
            messages.accept(message);
            unchecked = true;
        }
        ticksToChecksum--;
    }

    /** Each costs the client a pass over its whole world, so they must not pile up behind a busy link. */
    @Override
    public void check(Consumer<byte[]> messages) {
        // One checksum follows the last change, and then a quiet room is silent.
        if (ticksToChecksum <= 0 && unchecked) {
            messages.accept(replicator.checksum(viewer));
            unchecked = false;
            ticksToChecksum = checksumTicks;
        }
    }

    @Override
    public void close() {
        replicator.unwatch(viewer);
    }
}
