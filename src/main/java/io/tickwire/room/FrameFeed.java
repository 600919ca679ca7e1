package io.tickwire.room;

import java.util.function.Consumer;

/** A lockstep room's feed: a Baseline, then each frame. */
final class FrameFeed implements StateFeed {
    private static final long NONE = -1;

    final Frames frames;
    private long baseline = NONE;
    private boolean closed;

    FrameFeed(Frames frames) {
        this.frames = frames;
    }

    /** Whether the client is still meant to be following on from the Baseline of this tick. */
    boolean descendsFrom(long tick) {
        return baseline == tick;
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public boolean isPending() {
        return baseline == NONE;
    }

    @Override
    public boolean isBehind() {
        return false;
    }

    @Override
    public void restart() {
        baseline = NONE;
    }

    @Override
    public void collect(boolean whole, Consumer<byte[]> messages) {
        if (whole) {
            baseline = frames.tick();
            messages.accept(frames.baseline());
        } else if (!isPending()) {
            frames.confirmed().ifPresent(messages);
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
