package io.tickwire.storage;

import io.tickwire.cluster.NodeBus;
import io.tickwire.cluster.Write;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A server that nodes share. */
final class PostgresEngine implements Engine {
    static final String NOW = "(extract(epoch FROM statement_timestamp()) * 1000)::bigint";

    private static final Duration WAIT = Duration.ofSeconds(1);
    private static final int WORK_CONNECTIONS = 6;
    private static final int BUS_CONNECTIONS = 2;
    private static final Dialect DIALECT =
            new Dialect(NOW, NOW + " / 1000", "SELECT json_array_elements_text(?::json)", " FOR UPDATE SKIP LOCKED");

    /**
     * One statement, not a JDBC batch: the server has all of it before it takes a lock. Between the statements of a batch
     * none of its timeouts run, so a node that was paused there would hold its rooms for good.
     */
    private static final String WRITE = """
            WITH held AS (
                SELECT r.id, w.kind, w.note
                FROM unnest(?::text[], ?::bigint[], ?::text[], ?::text[]) AS w (id, epoch, kind, note)
                JOIN tickwire_rooms r ON r.id = w.id AND r.epoch = w.epoch
                WHERE r.owner = ? ORDER BY r.id FOR UPDATE OF r
            ), saved AS (
                INSERT INTO tickwire_checkpoints (room_id, data)
                SELECT id, data FROM (SELECT unnest(?::text[]) AS id, unnest(?::bytea[]) AS data) c
                WHERE (id IN (SELECT id FROM held)) IS TRUE
                ON CONFLICT (room_id) DO UPDATE SET data = excluded.data
            ), released AS (
                UPDATE tickwire_rooms r SET owner = NULL, heir = nullif(note, '')
                FROM held WHERE r.id = held.id AND kind = 'release'
            ), set_aside AS (
                UPDATE tickwire_rooms r SET owner = NULL, startup_key = NULL, problem = note,
                    heir = CASE WHEN kind = 'failed' THEN owner END
                FROM held WHERE r.id = held.id AND kind IN ('failed', 'unreadable')
            ), deleted AS (
                DELETE FROM tickwire_rooms r USING held WHERE r.id = held.id AND kind = 'delete'
            )
            SELECT id FROM held""";

    private record Step(String kind, String note, Optional<byte[]> checkpoint) {
        static Step of(Write write) {
            if (write instanceof Write.Save save) {
                return new Step("save", "", Optional.of(save.save().bytes()));
            } else if (write instanceof Write.Release release) {
                return new Step(
                        "release",
                        release.successor().orElse(""),
                        Optional.of(release.save().bytes()).filter(bytes -> bytes.length > 0));
            } else if (write instanceof Write.SetAside aside) {
                return new Step(
                        aside.failed() ? "failed" : "unreadable", Sql.storable(aside.problem()), Optional.empty());
            }
            return new Step("delete", "", Optional.empty());
        }
    }

    private final PostgresSource source;
    private final ConnectionPool work;
    private final ConnectionPool renewals;
    private final ConnectionPool messages;
    private final NodeBus bus;

    private PostgresEngine(PostgresSource source) {
        this.source = source;
        work = new ConnectionPool("work", source, WORK_CONNECTIONS, WAIT);
        renewals = new ConnectionPool("lease", source, 2, WAIT);
        messages = new ConnectionPool("bus", source, BUS_CONNECTIONS, WAIT);
        bus = new PostgresBus(source, messages);
    }

    static PostgresEngine open(PostgresUrl url) {
        return new PostgresEngine(new PostgresSource(url, PostgresSchema.prepare(url)));
    }

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public ConnectionPool work() {
        return work;
    }

    @Override
    public ConnectionPool leases() {
        return renewals;
    }

    @Override
    public NodeBus post() {
        return bus;
    }

    @Override
    public List<String> write(String node, List<Write> writes) {
        List<Step> steps = writes.stream().map(Step::of).toList();
        Map<String, byte[]> checkpoints = new LinkedHashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            String id = writes.get(i).roomId();
            steps.get(i).checkpoint().ifPresent(bytes -> checkpoints.put(id, bytes));
        }
        return work.transact(
                checkpoints.values().stream().mapToLong(bytes -> bytes.length).sum(),
                sql -> sql.strings(
                        WRITE,
                        writes.stream().map(Write::roomId).toArray(String[]::new),
                        writes.stream().mapToLong(Write::epoch).toArray(),
                        steps.stream().map(Step::kind).toArray(String[]::new),
                        steps.stream().map(Step::note).toArray(String[]::new),
                        node,
                        checkpoints.keySet().toArray(String[]::new),
                        checkpoints.values().toArray(byte[][]::new)));
    }

    @Override
    public void close() {
        bus.close();
        source.close();
        messages.close();
        work.close();
        renewals.close();
    }
}
