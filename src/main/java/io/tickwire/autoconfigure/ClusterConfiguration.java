package io.tickwire.autoconfigure;

import io.tickwire.cluster.CheckpointWriter;
import io.tickwire.cluster.Cluster;
import io.tickwire.protocol.quic.QuicAddress;
import io.tickwire.rest.GameAddress;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.server.directory.RoomOwnership;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** The store, this node's place in it, and who decides which rooms it runs. */
final class ClusterConfiguration {
    private static final int PEER_THREADS = 32;
    private static final int QUEUED_QUESTIONS = 10_000;

    /** A type of its own, so that it is not mistaken for the game's pool. */
    record PeerPool(CallPool threads) {}

    @Bean
    Storage tickwireStorage(TickwireProperties properties, Environment environment) {
        return new Storage(properties.storage(), environment);
    }

    @Bean
    PeerPool tickwirePeerPool() {
        return new PeerPool(new CallPool("tickwire-peer-", PEER_THREADS, QUEUED_QUESTIONS));
    }

    @Bean
    Cluster tickwireCluster(Storage storage, PeerPool pool, TickwireProperties properties) {
        Cluster.Settings settings = new Cluster.Settings(
                "n" + HexFormat.of().toHexDigits(new SecureRandom().nextLong()).substring(0, 11),
                properties.limits().rooms(),
                properties.node().lease());
        return new Cluster(storage.rooms(), storage.post(), pool.threads::execute, settings, System::nanoTime);
    }

    @Bean
    CheckpointWriter tickwireCheckpointWriter(Cluster cluster) {
        return new CheckpointWriter(cluster);
    }

    @Bean
    RoomOwnership tickwireRoomOwnership(RoomDirectory directory, CheckpointWriter writer, PeerPool pool) {
        return new RoomOwnership(directory, writer, pool.threads::execute);
    }

    @Bean
    ClusterMembership tickwireMembership(
            RoomDirectory directory,
            CheckpointWriter writer,
            RoomOwnership ownership,
            Storage storage,
            PeerPool pool,
            TickwireProperties properties,
            ObjectProvider<GameAddress.Listener> listener,
            ObjectProvider<QuicAddress> quic,
            Environment environment) {
        OwnAddress address = new OwnAddress(
                properties,
                environment,
                directory.cluster().store().isShared(),
                listener.getIfAvailable(),
                quic.getIfAvailable());
        return new ClusterMembership(
                directory, writer, ownership, storage.database().isPresent(), pool.threads, address::find);
    }
}
