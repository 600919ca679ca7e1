package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.protocol.Code;
import io.tickwire.room.Telemetry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/** All the STOMP connections of a node, whatever their transport. Safe for any thread. */
@Internal
public final class StompEndpoint {
    /** How often {@link #sweep} should be called. */
    public static final Duration SWEEP_INTERVAL = Duration.ofMillis(250);

    /**
     * How patient the endpoint is.
     *
     * @param connectTimeout for CONNECT, and then again for SUBSCRIBE
     * @param heartBeat offered in both directions; a client is dropped after three silent intervals
     * @param stallTimeout how long a client may read nothing of what waits for it
     */
    public record Settings(int maxConnections, Duration connectTimeout, Duration heartBeat, Duration stallTimeout) {
        public static final Settings DEFAULTS =
                new Settings(10_000, Duration.ofSeconds(10), Duration.ofSeconds(1), Duration.ofSeconds(30));
    }

    final RoomRegistry registry;
    final Authenticator authenticator;
    final Telemetry telemetry;
    final LongSupplier clock;
    final Settings settings;
    private final Set<StompConnection> connections = ConcurrentHashMap.newKeySet();

    public StompEndpoint(
            RoomRegistry registry,
            Authenticator authenticator,
            Telemetry telemetry,
            LongSupplier clock,
            Settings settings) {
        this.registry = registry;
        this.authenticator = authenticator;
        this.telemetry = telemetry;
        this.clock = clock;
        this.settings = settings;
    }

    /** The transport passes all that it reads to the result, and tells it when the socket has closed. */
    public StompConnection accept(Socket socket) {
        StompConnection connection = new StompConnection(this, socket);
        boolean full;
        synchronized (this) {
            full = connections.size() >= settings.maxConnections;
            connections.add(connection);
        }
        if (full) {
            connection.fail(
                    new Reason(
                            Code.SERVER_FULL,
                            "The server has its limit of " + settings.maxConnections + " connections"),
                    Optional.empty());
        }
        return connection;
    }

    /** The public URLs of the cluster's nodes, whose pages may connect to any of them. */
    public List<String> nodeUrls() {
        return registry.cluster().knownUrls();
    }

    public Settings settings() {
        return settings;
    }

    public int connectionCount() {
        return connections.size();
    }

    /** Sends heart-beats and enforces deadlines. One thread at a time. */
    public void sweep() {
        long now = clock.getAsLong();
        connections.forEach(connection -> connection.sweep(now));
    }

    void forget(StompConnection connection) {
        connections.remove(connection);
    }
}
