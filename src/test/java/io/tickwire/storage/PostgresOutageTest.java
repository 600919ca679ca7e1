package io.tickwire.storage;

import static io.tickwire.storage.RoomStoreContract.LEASE;
import static io.tickwire.storage.RoomStoreContract.NEW;
import static io.tickwire.storage.RoomStoreContract.OLD;
import static io.tickwire.storage.RoomStoreContract.node;
import static io.tickwire.storage.RoomStoreContract.room;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tickwire.cluster.NodeBus;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.Write;
import io.tickwire.room.context.EncodedSave;
import io.tickwire.storage.sql.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Node a reaches the database through a network that fails. Node b always reaches it. */
@Timeout(60)
class PostgresOutageTest {
    private final Postgres postgres = Postgres.fresh();
    private final Relay relay = postgres.relay();
    private final Database a = postgres.through(relay).open();
    private final Database b = postgres.open();

    PostgresOutageTest() throws IOException {
        b.rooms().renew(node("b"), LEASE);
        a.rooms().insert(room("r"), "a");
        save(OLD);
    }

    @AfterEach
    void close() throws IOException {
        relay.close();
        a.close();
        b.close();
    }

    @Test
    void aLargeWriteIntoABlackHoleFailsWithoutDoubtAndTheNextOneWorks() {
        relay.blackHoleAt("held back");
        byte[] large = Arrays.copyOf("held back".getBytes(StandardCharsets.UTF_8), 8_000_000);
        assertThatThrownBy(() -> save(large))
                .isInstanceOfSatisfying(
                        StorageFailure.class, e -> assertThat(e.isInDoubt()).isFalse());
        assertThatThrownBy(() -> a.rooms().nodes()).isInstanceOf(StorageFailure.class);

        relay.restore();
        await().ignoreExceptions().until(() -> save(NEW).isEmpty());
        assertThat(b.rooms().claim("b", List.of("r")).get(0).checkpoint()).contains(NEW);
    }

    @Test
    void aWriteIsInDoubtWhenItsCommitIsNotAnswered() {
        relay.blackHoleAt("COMMIT");
        assertThatThrownBy(() -> save(NEW))
                .isInstanceOfSatisfying(
                        StorageFailure.class, e -> assertThat(e.isInDoubt()).isTrue());
    }

    @Test
    void aNodeThatFallsSilentBeforeItsCommitLosesItsLocksAndItsRoom() {
        // The server's answer to a write that has locked one room.
        relay.blackHoleAt("SELECT 1");
        assertThatThrownBy(() -> save(NEW))
                .isInstanceOfSatisfying(
                        StorageFailure.class, e -> assertThat(e.isInDoubt()).isFalse());

        List<RoomStore.Claim> claims = await().until(() -> b.rooms().claim("b", List.of("r")), won -> !won.isEmpty());
        assertThat(claims.get(0).checkpoint()).contains(OLD);

        relay.restore();
        await().ignoreExceptions().until(() -> save(NEW).equals(Set.of("r")));
    }

    @Test
    void aLeaseIsRenewedWhileEveryOtherConnectionWaits() throws Exception {
        try (Connection blocker = postgres.connect()) {
            blocker.setAutoCommit(false);
            new Sql(blocker).execute("LOCK tickwire_store.tickwire_checkpoints");
            CompletableFuture<?> writes = CompletableFuture.runAsync(
                    () -> RoomStoreContract.atOnce(
                            8, i -> assertThatThrownBy(() -> save(NEW)).isInstanceOf(StorageFailure.class)),
                    task -> new Thread(task).start());
            do {
                assertThat(a.rooms().renew(node("a"), LEASE)).contains(node("a"));
            } while (!writes.isDone());
            writes.join();
        }
    }

    @Test
    void thePostCarriesAnySizePastAReceiverThatThrowsAndComesBackAfterAnOutage() throws InterruptedException {
        BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
        a.post().listen("a", message -> {
            received.add(message);
            if (message.length == 0) {
                throw new IllegalStateException("a receiver's bug");
            }
        });
        b.post().send("nobody", new byte[PostgresBus.INLINE_BYTES + 1]);
        for (int size :
                new int[] {0, PostgresBus.INLINE_BYTES, PostgresBus.INLINE_BYTES + 1, NodeBus.MAX_MESSAGE_BYTES}) {
            byte[] message = new byte[size];
            new java.util.Random(size).nextBytes(message);
            b.post().send("a", message);
            assertThat(Arrays.mismatch(received.take(), message)).isEqualTo(-1);
        }

        relay.cut();
        assertThatThrownBy(() -> a.post().send("b", NEW)).isInstanceOf(StorageFailure.class);
        relay.restore();
        await().until(() -> {
            b.post().send("a", NEW);
            return !received.isEmpty();
        });

        String parcels = "tickwire_store.tickwire_parcels";
        postgres.execute("UPDATE " + parcels + " SET sent = 0");
        await().until(() -> postgres.query("SELECT id FROM " + parcels).isEmpty());
    }

    private Set<String> save(byte[] checkpoint) {
        return a.rooms().write("a", List.of(new Write.Save("r", 1, EncodedSave.whole(checkpoint))));
    }
}
