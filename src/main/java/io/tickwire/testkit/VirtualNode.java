package io.tickwire.testkit;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holdings;
import io.tickwire.cluster.Post;
import io.tickwire.cluster.RoomStore;
import io.tickwire.game.RoomType;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.RoomFactory;
import io.tickwire.room.Telemetry;
import io.tickwire.server.Custody;
import io.tickwire.server.MatchQueue;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.Placement;
import io.tickwire.server.RoomRegistry;
import io.tickwire.server.RoomSyncService;
import io.tickwire.server.StompEndpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One server process of a {@link TestServer}, with its periodic steps on the virtual clock. */
@Internal
public final class VirtualNode {
    private static final long CACHE_BYTES = 64 * 1024 * 1024;

    /** @param store the test's own, or a faulty way to it */
    public record Plan(List<RoomType> types, RoomStore store, int maxRooms) {}

    private final TestServer.Parts parts;
    private final Holdings holdings;
    private final VirtualClock clock;
    private final List<Runnable> deferred = new ArrayList<>();
    private final Set<Runnable> connections = new LinkedHashSet<>();
    private boolean alive = true;
    private boolean frozen;
    private boolean ticking;

    VirtualNode(String id, Plan plan, TestServer server, Post post, Telemetry telemetry) {
        clock = server.clock;
        FullStateCache cache = new FullStateCache(CACHE_BYTES);
        RoomSyncService sync = new RoomSyncService(clock, telemetry);
        RoomFactory factory = new RoomFactory(cache, TestServer.VALIDATOR, (roomId, call) -> soon(call), telemetry);
        Cluster.Settings settings = new Cluster.Settings(id, plan.maxRooms, Duration.ofSeconds(6));
        Cluster cluster = new Cluster(plan.store, post, Runnable::run, settings, clock);
        holdings = new Holdings(cluster);
        holdings.onUrgent(this::write);
        RoomRegistry registry = new RoomRegistry(plan.types, factory, sync, server.random, cluster, holdings);
        Custody custody = new Custody(cluster, holdings, registry, Runnable::run);
        StompEndpoint endpoint =
                new StompEndpoint(registry, server::authenticate, telemetry, clock, StompEndpoint.Settings.DEFAULTS);
        Placement placement = new Placement(registry, clock);
        Matchmaker matchmaker = new Matchmaker(registry, placement, clock);
        MatchQueue queue = new MatchQueue(registry, placement, matchmaker, clock);
        parts = new TestServer.Parts(registry, matchmaker, queue, endpoint, sync, cache, custody);
        every(StompEndpoint.SWEEP_INTERVAL, endpoint::sweep);
        every(Holdings.WRITE_INTERVAL, holdings::writeAll);
        every(settings.renewalInterval(), cluster::renew);
        every(Custody.STEP_INTERVAL, custody::dropLost);
        every(Custody.STEP_INTERVAL, custody::step);
    }

    public TestServer.Parts parts() {
        return parts;
    }

    public String id() {
        return parts.registry().cluster().settings().nodeId();
    }

    /** As {@code kill -9}: nothing more is written or sent, and its sockets close. */
    public void kill() {
        alive = false;
        List.copyOf(connections).forEach(Runnable::run);
    }

    /** As SIGSTOP and SIGCONT: its sockets stay open, and what arrives waits. */
    public void freeze(boolean on) {
        frozen = on;
        List<Runnable> waiting = List.copyOf(deferred);
        deferred.clear();
        waiting.forEach(this::handle);
    }

    /** As SIGTERM, with the test letting time pass for each step. */
    public void stop(TestServer server) {
        server.advanceUntil(parts.custody().startStopping()::isDone);
        server.advanceUntil(CompletableFuture.allOf(parts.custody().stopRooms(true), holdings.emptied())::isDone);
        parts.registry().cluster().leave();
        server.run(Duration.ofSeconds(1), connections::isEmpty);
        kill();
    }

    boolean isAlive() {
        return alive;
    }

    boolean isRunning() {
        return alive && !frozen;
    }

    long tickDue() {
        ticking = true;
        try {
            return isRunning() ? parts.sync().tickDue() : Long.MAX_VALUE;
        } finally {
            ticking = false;
        }
    }

    void handle(Runnable work) {
        if (isRunning()) {
            work.run();
        } else if (alive) {
            deferred.add(work);
        }
    }

    /** How to cut each of its connections. */
    Set<Runnable> connections() {
        return connections;
    }

    /** Storage takes no time here, so an answer leaves in the tick of its command. */
    private void write() {
        if (ticking) {
            holdings.writeUrgent();
        } else {
            soon(holdings::writeUrgent);
        }
    }

    private void soon(Runnable work) {
        clock.at(0, () -> handle(work));
    }

    private void every(Duration interval, Runnable step) {
        clock.every(interval, () -> {
            if (isRunning()) {
                step.run();
            }
        });
    }
}
