package io.tickwire.client;

import io.tickwire.client.connection.Counters;
import io.tickwire.netcode.timing.ServerClock;
import java.time.Duration;
import java.util.function.Supplier;

/** The figures of a {@link JoinedRoom}; totals are over all its connections. A live view, for the thread that polls. */
public sealed class Stats permits LockstepStats {
    private final Counters counters;
    private final Supplier<ServerClock> server;

    Stats(Counters counters, Supplier<ServerClock> server) {
        this.counters = counters;
        this.server = server;
    }

    /** With STOMP's framing and without the transport's. */
    public long bytesReceived() {
        return counters.bytesReceived;
    }

    /** How often the client has asked for the whole world. */
    public long resyncs() {
        return counters.resyncs;
    }

    /** How many of those were because a checksum did not match. */
    public long checksumFailures() {
        return counters.checksumFailures;
    }

    /** How often it has resumed on a new connection. */
    public long reconnects() {
        return counters.reconnects;
    }

    /** How many of the server's ticks proved a prediction wrong. */
    public long corrections() {
        return counters.corrections;
    }

    /** The median of the last five pings, or zero before the first. Asking starts a ping each second. */
    public Duration roundTrip() {
        return Duration.ofNanos((long) (server.get().roundTrip() * 1e9));
    }

    /** The mean deviation of the ticks' arrival times. Asking starts a ping each second. */
    public Duration jitter() {
        return Duration.ofNanos((long) (server.get().jitter() * 1e9));
    }
}
