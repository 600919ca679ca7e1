package io.tickwire.server.persistence;

import io.tickwire.cluster.MessageStore;
import io.tickwire.cluster.PublicationStore;
import io.tickwire.schema.evolution.StoredRecord;
import io.tickwire.server.Published;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Hands what rooms have published to the application, at least once. */
final class PublicationDispatcher {
    private static final System.Logger LOG = System.getLogger(PublicationDispatcher.class.getName());
    private static final int BATCH = 32;

    /** After this another node takes over from one that has died or hangs. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final PublicationStore store;
    private final InstantSource time;

    PublicationDispatcher(PublicationStore store, InstantSource time) {
        this.store = store;
        this.time = time;
    }

    /** Until none is due. Throws a {@link StorageFailure}. */
    void dispatch(ClassLoader classes, Consumer<Published<?>> listeners) {
        List<PublicationStore.Publication> batch;
        do {
            batch = store.take(time.millis(), time.millis() + PATIENCE.toMillis(), BATCH);
            List<String> delivered = new ArrayList<>();
            for (PublicationStore.Publication stored : batch) {
                try {
                    listeners.accept(read(stored, classes));
                    delivered.add(stored.id());
                } catch (Exception | LinkageError | StackOverflowError | AssertionError failure) {
                    LOG.log(
                            stored.attempts() == 0 ? Level.ERROR : Level.DEBUG,
                            "A published " + stored.javaType() + " was not taken, and is tried until it is: "
                                    + stored.id(),
                            failure);
                    store.failed(
                            stored.id(),
                            failure.toString(),
                            time.millis()
                                    + MessageStore.backoff(stored.attempts() + 1)
                                            .toMillis());
                }
            }
            if (!delivered.isEmpty()) {
                store.delivered(delivered);
            }
        } while (batch.size() == BATCH);
    }

    private static Published<?> read(PublicationStore.Publication stored, ClassLoader classes)
            throws ClassNotFoundException {
        Class<? extends Record> type =
                Class.forName(stored.javaType(), false, classes).asSubclass(Record.class);
        return new Published<>(
                stored.id(),
                stored.roomId(),
                Instant.ofEpochMilli(stored.at()),
                StoredRecord.read(stored.value()).as(type, Set.of()));
    }
}
