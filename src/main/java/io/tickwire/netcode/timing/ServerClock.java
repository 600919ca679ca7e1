package io.tickwire.netcode.timing;

import io.tickwire.Internal;
import java.util.ArrayDeque;
import java.util.Deque;

/** Estimates the server's time from when its ticks arrive. Times are seconds on the client's clock. */
@Internal
public final class ServerClock {
    private static final double SMOOTHING = 0.7;
    private static final double SILENCE = 1;

    /** A sample this far off, beyond the jitter, is a stall or a pause and not the network's usual delay. */
    private static final double OUTLIER = 0.1;

    /** A stall ends in a burst; samples that stay equally late for this long mean that the server's time has moved. */
    private static final double LASTING = 0.2;

    private static final int ROUND_TRIPS = 5;

    private final double dt;
    private final Deque<Double> roundTrips = new ArrayDeque<>();
    private double roundTrip;
    private double offset;
    private double jitter;
    private long samples;
    private long newest;
    private double heardAt;
    private double anchoredAt;
    private double lateSince = Double.NaN;
    private double lateOffset;
    private boolean paused;

    public ServerClock(int tickRate, long tick, double now) {
        dt = 1.0 / tickRate;
        newest = tick;
        offset = now - (double) tick * dt;
    }

    /** Zero until the first Pong. */
    public double roundTrip() {
        return roundTrip;
    }

    /** The mean deviation of arrival times. */
    public double jitter() {
        return jitter;
    }

    /** The tick that the server is at. */
    public double serverTick(double now) {
        return paused ? (double) newest : arrivingTick(now) + roundTrip / 2 / dt;
    }

    /** The median of the last few is used, which one stall does not move. */
    public void pong(long tick, double measured, double now) {
        roundTrips.add(Math.max(0, measured));
        if (roundTrips.size() > ROUND_TRIPS) {
            roundTrips.remove();
        }
        roundTrip = roundTrips.stream().sorted().toList().get((roundTrips.size() - 1) / 2);
        paused |= samples > 0 && tick == newest && now - heardAt > LASTING + dt;
        heard(tick, now);
    }

    public void heard(long tick, double now) {
        if (samples > 0 && tick <= newest) {
            return;
        }
        double sample = now - (double) tick * dt;
        double deviation = sample - offset;
        double limit = OUTLIER + 2 * jitter;
        boolean early = deviation < -limit || (deviation < 0 && now - anchoredAt < dt / 2);
        if (samples == 0 || paused || early || (deviation > limit && hasMoved(sample, limit, now))) {
            offset = sample;
            anchoredAt = now;
            samples = 1;
            lateSince = Double.NaN;
        } else {
            double gain = Math.min(0.25, (double) (tick - newest) * dt / SMOOTHING);
            jitter += gain * (Math.min(Math.abs(deviation), OUTLIER) - jitter);
            if (deviation <= limit) {
                offset += Math.max(gain, 1.0 / (double) ++samples) * deviation;
                lateSince = Double.NaN;
            }
        }
        paused = false;
        newest = tick;
        heardAt = now;
    }

    /** The tick whose news should be arriving just now. */
    public double arrivingTick(double now) {
        return (now - offset) / dt;
    }

    /** Whether the round trip is known and ticks are coming. */
    public boolean isRunning(double now) {
        return !roundTrips.isEmpty() && !paused && now - heardAt <= SILENCE + dt;
    }

    private boolean hasMoved(double sample, double limit, double now) {
        if (Double.isNaN(lateSince) || Math.abs(sample - lateOffset) > limit) {
            lateSince = now;
            lateOffset = sample;
        }
        return now - lateSince >= LASTING || now - heardAt > SILENCE;
    }
}
