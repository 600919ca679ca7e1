package io.tickwire.cluster.memory;

import io.tickwire.cluster.PublicationStore;
import io.tickwire.room.context.SaveEffect;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The publications in memory. */
final class MemoryPublications implements PublicationStore {
    private record Row(Publication publication, long dueAt) {
        Row failed(String problem, long retryAt) {
            Publication old = publication;
            return new Row(
                    new Publication(
                            old.id(),
                            old.roomId(),
                            old.javaType(),
                            old.value(),
                            old.at(),
                            old.attempts() + 1,
                            Optional.of(problem)),
                    retryAt);
        }
    }

    private final Object lock;
    private final Map<String, Row> rows = new LinkedHashMap<>();

    /** @param lock held for a whole write, so that nothing is taken before the rest of its save is there */
    MemoryPublications(Object lock) {
        this.lock = lock;
    }

    @Override
    public List<Publication> take(long now, long until, int limit) {
        synchronized (lock) {
            List<Publication> due = rows.values().stream()
                    .filter(row -> row.dueAt <= now)
                    .limit(limit)
                    .map(Row::publication)
                    .toList();
            due.forEach(taken -> rows.put(taken.id(), new Row(taken, until)));
            return due;
        }
    }

    @Override
    public void delivered(Collection<String> ids) {
        synchronized (lock) {
            ids.forEach(rows::remove);
        }
    }

    @Override
    public void failed(String id, String problem, long retryAt) {
        synchronized (lock) {
            rows.computeIfPresent(id, (same, row) -> row.failed(problem, retryAt));
        }
    }

    @Override
    public List<Publication> stuck(long skip, int limit) {
        synchronized (lock) {
            return allStuck().skip(skip).limit(limit).toList();
        }
    }

    @Override
    public long countStuck() {
        synchronized (lock) {
            return allStuck().count();
        }
    }

    @Override
    public boolean retry(String id) {
        synchronized (lock) {
            return rows.computeIfPresent(id, (same, row) -> new Row(row.publication, Long.MIN_VALUE)) != null;
        }
    }

    @Override
    public boolean discard(String id) {
        synchronized (lock) {
            return rows.remove(id) != null;
        }
    }

    /** The caller holds the lock. */
    void publish(String roomId, SaveEffect.Publish publish, long at) {
        Publication publication =
                new Publication(publish.id(), roomId, publish.javaType(), publish.value(), at, 0, Optional.empty());
        rows.putIfAbsent(publish.id(), new Row(publication, Long.MIN_VALUE));
    }

    private Stream<Publication> allStuck() {
        return rows.values().stream().map(Row::publication).filter(publication -> publication.attempts() > 0);
    }
}
