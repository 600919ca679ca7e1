package io.tickwire.client;

import io.tickwire.netcode.timing.ServerClock;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import java.util.function.LongSupplier;

/** Measures the round trip once a second, and keeps the time in seconds that the netcode's clocks use. */
final class Pings {
    private static final double INTERVAL = 1;

    private final LongSupplier clock;
    private final long origin;
    private double dueAt;

    Pings(LongSupplier clock) {
        this.clock = clock;
        origin = clock.getAsLong();
    }

    double now() {
        return (double) (clock.getAsLong() - origin) / 1e9;
    }

    void restart() {
        dueAt = now();
    }

    /** The token is the microsecond at which the Ping left. */
    void sendIfDue(StompSession connection) {
        double now = now();
        if (now >= dueAt) {
            dueAt = now + INTERVAL;
            connection.send(new ClientMessage.Ping((long) (now * 1e6)).encode());
        }
    }

    void answered(ServerMessage.Pong pong, ServerClock server) {
        double now = now();
        server.pong(pong.tick(), now - (double) (pong.token() + pong.heldMicros()) / 1e6, now);
    }
}
