package io.tickwire.server.connection;

import io.tickwire.protocol.stomp.HeartBeats;
import java.time.Duration;

/** The clocks of one connection. The busy threads only raise flags; the sweep turns those into times. */
final class HeartbeatMonitor {
    volatile boolean heard;
    volatile boolean spoke;

    /** Raised by a send that found the socket's queue empty. */
    volatile boolean drained;

    private volatile HeartBeats beats = HeartBeats.NONE;
    private long heardAt;
    private long spokeAt;
    private long progressAt;
    private long bytesWritten;

    HeartbeatMonitor(long now) {
        heardAt = now;
        spokeAt = now;
        progressAt = now;
    }

    /** Silence counts from here, since a client owes no beat while it waits for CONNECTED. */
    void start(HeartBeats agreed) {
        heard = true;
        beats = agreed;
    }

    void update(long now, boolean idle, long written) {
        if (heard) {
            heard = false;
            heardAt = now;
        }
        if (spoke) {
            spoke = false;
            spokeAt = now;
        }
        if (drained || idle || written != bytesWritten) {
            drained = false;
            bytesWritten = written;
            progressAt = now;
        }
    }

    /** A send is noticed up to one sweep late and a beat goes out at a sweep, so it is due two sweeps early. */
    boolean owesBeat(long now) {
        return beats.isOwed(now - spokeAt + 2 * StompEndpoint.SWEEP_INTERVAL.toNanos());
    }

    boolean isSilent(long now) {
        return beats.isOverdue(now - heardAt) && !heard;
    }

    boolean isStalled(long now, Duration timeout) {
        return now - progressAt > timeout.toNanos();
    }
}
