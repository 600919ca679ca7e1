package io.tickwire.actuate;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.game.RoomType;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.Room;
import io.tickwire.room.RoomStatus;
import io.tickwire.server.connection.StompEndpoint;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.server.directory.RoomOwnership;
import java.util.function.ToLongFunction;

/** The meters that are read from the node when someone asks, and so cost a tick nothing. */
@Internal
public record NodeGauges(RoomDirectory rooms, StompEndpoint endpoint, FullStateCache cache, RoomOwnership ownership)
        implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry registry) {
        for (RoomType type : rooms.types().all()) {
            sum(registry, "tickwire.rooms", type, status -> 1);
            sum(registry, "tickwire.players", type, RoomStatus::players);
            sum(registry, "tickwire.spectators", type, RoomStatus::spectators);
        }
        Gauge.builder("tickwire.connections", endpoint::connectionCount).register(registry);
        Cluster cluster = rooms.cluster();
        Gauge.builder("tickwire.nodes", () -> cluster.others().size() + 1).register(registry);
        Gauge.builder("tickwire.storage.up", () -> cluster.storage().isUp() ? 1 : 0)
                .register(registry);
        Gauge.builder("tickwire.rooms.unreadable", () -> ownership.unreadable().size())
                .register(registry);
        Gauge.builder("tickwire.rooms.unsaved", () -> rooms.unsaved().size()).register(registry);
        Gauge.builder("tickwire.unsaved.age", this::oldestUnsavedSeconds)
                .baseUnit("seconds")
                .register(registry);
        FunctionCounter.builder("tickwire.cache.gets", cache, states ->
                        (double) states.stats().hitCount())
                .tag("result", "hit")
                .register(registry);
        FunctionCounter.builder("tickwire.cache.gets", cache, states ->
                        (double) states.stats().missCount())
                .tag("result", "miss")
                .register(registry);
    }

    /** Only rooms that are awake have a claim. */
    private double oldestUnsavedSeconds() {
        return rooms.claims().stream()
                        .mapToLong(claim -> claim.unsavedFor().toMillis())
                        .max()
                        .orElse(0)
                / 1000.0;
    }

    private void sum(MeterRegistry registry, String name, RoomType type, ToLongFunction<RoomStatus> share) {
        Gauge.builder(
                        name,
                        () -> rooms.all().stream()
                                .filter(room -> room.setup().type() == type)
                                .map(Room::status)
                                .mapToLong(share)
                                .sum())
                .tag("type", type.name())
                .register(registry);
    }
}
