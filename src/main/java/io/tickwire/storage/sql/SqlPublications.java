package io.tickwire.storage.sql;

import io.tickwire.cluster.PublicationStore;
import io.tickwire.room.context.SaveEffect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** The table of publications. */
final class SqlPublications implements PublicationStore {
    private static final String SELECT =
            "SELECT id, room_id, java_type, data, published_at, attempts, problem FROM tickwire_publications";

    private final ConnectionPool pool;
    private final Engine.Dialect dialect;
    private final String byIds;

    SqlPublications(Engine engine) {
        pool = engine.work();
        dialect = engine.dialect();
        byIds = " WHERE id IN (" + dialect.strings() + ")";
    }

    @Override
    public List<Publication> take(long now, long until, int limit) {
        List<String> taken = pool.transact(sql -> sql.strings(
                "WITH due AS MATERIALIZED (SELECT seq FROM tickwire_publications WHERE due_at IS NULL OR due_at <= ?"
                        + " ORDER BY seq LIMIT ?" + dialect.skipLocked()
                        + ") UPDATE tickwire_publications SET due_at = ? WHERE seq IN (SELECT seq FROM due) RETURNING id",
                now,
                limit,
                until));
        // After the commit, so that no lock is held while they travel.
        return taken.isEmpty()
                ? List.of()
                : pool.run(sql ->
                        sql.list(SELECT + byIds + " ORDER BY seq", SqlPublications::publication, Rows.strings(taken)));
    }

    @Override
    public void delivered(Collection<String> ids) {
        pool.transact(sql -> sql.update("DELETE FROM tickwire_publications" + byIds, Rows.strings(ids)));
    }

    @Override
    public void failed(String id, String problem, long retryAt) {
        pool.transact(sql -> sql.update(
                "UPDATE tickwire_publications SET attempts = attempts + 1, problem = ?, due_at = ? WHERE id = ?",
                problem,
                retryAt,
                id));
    }

    @Override
    public List<Publication> stuck(long skip, int limit) {
        return pool.run(sql -> sql.list(
                SELECT + " WHERE attempts > 0 ORDER BY seq LIMIT ? OFFSET ?",
                SqlPublications::publication,
                limit,
                skip));
    }

    @Override
    public long countStuck() {
        return pool.run(sql -> sql.number("SELECT count(*) FROM tickwire_publications WHERE attempts > 0"));
    }

    @Override
    public boolean retry(String id) {
        return pool.transact(sql -> sql.update("UPDATE tickwire_publications SET due_at = NULL WHERE id = ?", id));
    }

    @Override
    public boolean discard(String id) {
        return pool.transact(sql -> sql.update("DELETE FROM tickwire_publications WHERE id = ?", id));
    }

    /** A step of the room's write. */
    static void publish(Sql sql, String roomId, SaveEffect.Publish publish, long at) throws SQLException {
        sql.update(
                "INSERT INTO tickwire_publications (id, room_id, java_type, published_at, data) VALUES (?, ?, ?, ?, ?)"
                        + " ON CONFLICT DO NOTHING",
                publish.id(),
                roomId,
                publish.javaType(),
                at,
                publish.value());
    }

    private static Publication publication(ResultSet row) throws SQLException {
        return new Publication(
                row.getString("id"),
                row.getString("room_id"),
                row.getString("java_type"),
                row.getBytes("data"),
                row.getLong("published_at"),
                row.getInt("attempts"),
                Rows.text(row, "problem"));
    }
}
