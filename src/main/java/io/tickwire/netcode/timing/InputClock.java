package io.tickwire.netcode.timing;

import io.tickwire.Internal;

/** The tick that a client gives its input for: far enough ahead of the server for the input to be there in time. */
@Internal
public final class InputClock {
    public enum Motion {
        STOPPED,
        RAN,
        JUMPED
    }

    public static final int MOST_TICKS_AT_ONCE = 8;

    private static final double SLACK = 0.05;

    /** The server keeps no input that is further ahead, so going further is of no use. */
    private static final int MOST_LEAD_SECONDS = InputBuffer.MAX_AHEAD_SECONDS + 2;

    private final ServerClock server;
    private final int tickRate;
    private final PacedClock clock;
    private long wanted = 1;

    public InputClock(ServerClock server, int tickRate) {
        this.server = server;
        this.tickRate = tickRate;
        clock = new PacedClock(tickRate, SLACK);
    }

    public void keepBuffered(long ticks) {
        wanted = Math.min(ticks, tickRate);
    }

    public boolean hasStarted() {
        return clock.hasStarted();
    }

    public double position() {
        return clock.position();
    }

    /** Acknowledged is the last tick that the server has reported, or 0 for none. */
    public Motion move(long acknowledged, double now) {
        double ahead = (server.roundTrip() / 2 + 2 * server.jitter()) * tickRate + (double) wanted;
        double target = server.serverTick(now) + ahead;
        if (!server.isRunning(now)
                || acknowledged == 0
                || target > (double) (acknowledged + MOST_LEAD_SECONDS * (long) tickRate)) {
            clock.set(clock.position(), now);
            return Motion.STOPPED;
        } else if (!clock.hasStarted() || Math.abs(clock.follow(target, now)) > PacedClock.JUMP_BEYOND) {
            clock.set(target, now);
            return Motion.JUMPED;
        }
        return Motion.RAN;
    }
}
