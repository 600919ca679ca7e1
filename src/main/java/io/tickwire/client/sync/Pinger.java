package io.tickwire.client.sync;

import io.tickwire.Internal;
import io.tickwire.client.connection.Reconnector;
import io.tickwire.netcode.timing.ServerClock;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import java.util.function.LongSupplier;

/** Measures the round trip once a second, and keeps the time in seconds that the netcode's clocks use. */
@Internal
public final class Pinger {
    private static final double INTERVAL = 1;

    private final Reconnector reconnector;
    private final LongSupplier clock;
    private final long origin;
    private double dueAt;

    Pinger(Reconnector reconnector, LongSupplier clock) {
        this.reconnector = reconnector;
        this.clock = clock;
        origin = clock.getAsLong();
    }

    public double now() {
        return (double) (clock.getAsLong() - origin) / 1e9;
    }

    void restart() {
        dueAt = now();
    }

    /** The token is the microsecond at which the Ping left. */
    public void sendIfDue() {
        double now = now();
        if (now >= dueAt) {
            dueAt = now + INTERVAL;
            reconnector.send(new ClientMessage.Ping((long) (now * 1e6)).encode());
        }
    }

    public void answered(ServerMessage.Pong pong, ServerClock server) {
        double now = now();
        server.pong(pong.tick(), now - (double) (pong.token() + pong.heldMicros()) / 1e6, now);
    }
}
