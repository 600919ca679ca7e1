package io.tickwire.autoconfigure;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holdings;
import io.tickwire.cluster.Node;
import io.tickwire.game.RoomType;
import io.tickwire.server.Custody;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The threads that keep a node's lease, write its checkpoints and find it rooms, and the order in which it leaves. */
final class Membership {
    private static final System.Logger LOG = System.getLogger(Membership.class.getName());

    /** A drain goes a few rooms at a time to keep each pause short, and so takes longer than the other steps. */
    private static final int DRAIN_PATIENCE = 4;

    private final Cluster cluster;
    private final Holdings holdings;
    private final Custody custody;
    private final boolean outlastsProcess;
    private final CallPool peers;
    private final Supplier<Node.Address> address;
    private final List<Repeater> threads = new ArrayList<>();

    Membership(
            Cluster cluster,
            Holdings holdings,
            Custody custody,
            boolean outlastsProcess,
            CallPool peers,
            Supplier<Node.Address> address) {
        this.cluster = cluster;
        this.holdings = holdings;
        this.custody = custody;
        this.outlastsProcess = outlastsProcess;
        this.peers = peers;
        this.address = address;
    }

    /** Each duty has a thread, since any of them can wait for the store and none may hold up another. */
    void join(List<RoomType> startupRooms) {
        if (cluster.store().isShared()) {
            Rehearsal.run();
        }
        Repeater writer = new Repeater("tickwire-write", Holdings.WRITE_INTERVAL, holdings::writeAll);
        holdings.onUrgent(() -> writer.runSoon(holdings::writeUrgent));
        threads.add(writer);
        threads.add(new Repeater("tickwire-lease", cluster.settings().renewalInterval(), cluster::renew));
        threads.add(new Repeater("tickwire-lost", Custody.STEP_INTERVAL, custody::dropLost));
        try {
            custody.start(address.get(), startupRooms);
        } catch (RuntimeException failure) {
            threads.forEach(Repeater::close);
            cluster.leave();
            throw failure;
        }
        threads.add(new Repeater("tickwire-claim", Custody.STEP_INTERVAL, custody::step));
    }

    /** Needs the tick threads to be running. */
    void leave(Duration patience) {
        await(custody.startStopping(), patience.multipliedBy(DRAIN_PATIENCE));
        await(CompletableFuture.allOf(custody.stopRooms(outlastsProcess), holdings.emptied()), patience);
        if (!holdings.roomIds().isEmpty()) {
            LOG.log(
                    Level.ERROR,
                    "The rooms " + holdings.roomIds() + " were not saved or closed in " + patience.toMillis()
                            + " ms, and will return from their last saves, which hold every answered command"
                            + cluster.storage()
                                    .problem()
                                    .map(problem -> ". " + problem)
                                    .orElse(""));
        }
        cluster.leave();
        threads.forEach(Repeater::close);
        peers.finish(patience);
    }

    private static void await(CompletableFuture<Void> step, Duration patience) {
        step.thenApply(done -> true)
                .completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }
}
