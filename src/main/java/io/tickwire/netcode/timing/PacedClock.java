package io.tickwire.netcode.timing;

import io.tickwire.Internal;

/** A time in ticks that follows a target by running a little fast or slow. */
@Internal
public final class PacedClock {
    /** In seconds. Further off than this, catching up would take too long. */
    public static final double JUMP_BEYOND = 0.25;

    private final int tickRate;
    private final double slack;
    private double position = Double.NaN;
    private double movedAt;

    /** The slack is the share by which its pace may differ from real time. */
    public PacedClock(int tickRate, double slack) {
        this.tickRate = tickRate;
        this.slack = slack;
    }

    public boolean hasStarted() {
        return !Double.isNaN(position);
    }

    public double position() {
        return position;
    }

    /** Returns how many seconds it is still behind the target; negative if ahead. */
    public double follow(double target, double now) {
        double elapsed = (now - movedAt) * tickRate;
        double most = slack * elapsed;
        position += elapsed + Math.max(-most, Math.min(most, target - position - elapsed));
        movedAt = now;
        return (target - position) / tickRate;
    }

    public void set(double tick, double now) {
        position = tick;
        movedAt = now;
    }
}
