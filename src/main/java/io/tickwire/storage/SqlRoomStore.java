package io.tickwire.storage;

import org.springframework.context.annotation.Condition;
import io.tickwire.cluster.MessageStore;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.PlayerStore;
import io.tickwire.cluster.PublicationStore;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.cluster.Write;
import io.tickwire.room.context.Epochs;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** The store, in SQL that both databases speak. */
final class SqlRoomStore implements RoomStore {
    private static final long FORGET_MILLIS = Duration.ofHours(1).toMillis();
    private static final int CHECKPOINTS_PER_QUERY = 32;
    private static final int PROBE_BYTES = 16 * 1024;
    private static final String WITH_CHECKPOINTS =
            " FROM tickwire_rooms LEFT JOIN tickwire_checkpoints ON room_id = id";

    private final Engine engine;
    private final Engine.Dialect dialect;
    private final ConnectionPool pool;
    private final String live;

    /** Takes the claiming node as its parameter. */
    private final String claimable;

    SqlRoomStore(Engine engine) {
        this.engine = engine;
        dialect = engine.dialect();
        pool = engine.work();
        live = "SELECT n.id FROM tickwire_nodes n WHERE lease_until > " + dialect.now();
        claimable = "(owner IS NULL OR owner NOT IN (" + live + ")) AND (heir IS NULL OR heir = ? OR heir NOT IN ("
                + live + " AND NOT draining))";
    }

    @Override
    public boolean isShared() {
        return engine.isShared();
    }

    @Override
    public String secret(String name, String proposal) {
        return pool.transact(sql -> {
            sql.update(
                    "INSERT INTO tickwire_secrets (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING", name, proposal);
            return sql.strings("SELECT value FROM tickwire_secrets WHERE name = ?", name)
                    .get(0);
        });
    }

    @Override
    public List<Node> renew(Node self, Duration lease) {
        return engine.leases().transact(sql -> {
            sql.update(
                    "INSERT INTO tickwire_nodes (id, public_url, game_url, transports, draining, rooms, players,"
                            + " max_rooms, lease_until) VALUES (?, ?, ?, ?, ?, ?, ?, ?, " + dialect.now() + " + ?)"
                            + " ON CONFLICT (id) DO UPDATE SET transports = excluded.transports,"
                            + " public_url = excluded.public_url, game_url = excluded.game_url,"
                            + " draining = excluded.draining, rooms = excluded.rooms, players = excluded.players,"
                            + " max_rooms = excluded.max_rooms, lease_until = excluded.lease_until",
                    self.id(),
                    self.address().publicUrl(),
                    self.address().gameUrl(),
                    Rows.json(self.address().transports()),
                    self.draining(),
                    self.rooms(),
                    self.players(),
                    self.maxRooms(),
                    lease.toMillis());
            sql.update(
                    "DELETE FROM tickwire_nodes WHERE id IN (SELECT id FROM tickwire_nodes WHERE lease_until < "
                            + dialect.now() + " - ?" + dialect.skipLocked() + ")",
                    FORGET_MILLIS);
            return nodes(sql);
        });
    }

    @Override
    public List<Node> nodes() {
        return pool.run(this::nodes);
    }

    @Override
    public void leave(String node) {
        engine.leases().transact(sql -> sql.update("DELETE FROM tickwire_nodes WHERE id = ?", node));
    }

    @Override
    public boolean insert(StoredRoom room, String node) {
        String properties = Rows.json(room.properties());
        return pool.transact(sql -> sql.update(
                "INSERT INTO tickwire_rooms (" + Rows.ROOM + ", owner) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                        + " ON CONFLICT DO NOTHING",
                room.id(),
                room.type(),
                properties,
                room.listed(),
                room.invite(),
                room.permanent(),
                room.startupKey(),
                room.seed(),
                room.epoch(),
                node));
    }

    @Override
    public boolean hasStartupKey(String key) {
        return pool.run(sql -> sql.exists("SELECT 1 FROM tickwire_rooms WHERE startup_key = ?", key));
    }

    @Override
    public Set<String> write(String node, List<Write> writes) {
        if (writes.isEmpty()) {
            probe(node);
            return Set.of();
        }
        Set<String> refused = new HashSet<>();
        writes.forEach(write -> refused.add(write.roomId()));
        engine.write(node, writes).forEach(refused::remove);
        return refused;
    }

    @Override
    public List<Orphan> orphans(String node) {
        return pool.run(sql -> sql.list(
                "SELECT id, heir FROM tickwire_rooms WHERE " + claimable + " ORDER BY seq",
                row -> new Orphan(row.getString("id"), node.equals(row.getString("heir"))),
                node));
    }

    @Override
    public List<Claim> claim(String node, Collection<String> roomIds) {
        if (roomIds.isEmpty()) {
            return List.of();
        }
        String time = "(" + dialect.unixTime() + " - " + Epochs.ORIGIN.getEpochSecond() + ")";
        // The outer epoch is as the statement first saw it and the inner as it was locked, so a room that another node
        // claimed in between is left alone.
        String update = "UPDATE tickwire_rooms SET owner = ?, heir = NULL, problem = NULL,"
                + " epoch = CASE WHEN epoch < " + time + " THEN " + time + " ELSE epoch + 1 END"
                + " WHERE (id, epoch) IN (SELECT id, epoch FROM tickwire_rooms WHERE id IN (" + dialect.strings()
                + ") AND " + claimable + " AND ? IN (" + live + ")" + dialect.skipLocked() + ") RETURNING id";
        String ids = Rows.json(roomIds);
        List<String> won = pool.transact(sql -> sql.strings(update, node, ids, node, node));
        // After the commit: no timeout frees the locks of a server that is sending megabytes to a paused node.
        Map<String, Claim> claims = new HashMap<>();
        try {
            for (int from = 0; from < won.size(); from += CHECKPOINTS_PER_QUERY) {
                load(node, won.subList(from, Math.min(won.size(), from + CHECKPOINTS_PER_QUERY)))
                        .forEach(claim -> claims.put(claim.room().id(), claim));
            }
        } catch (StorageFailure e) {
            throw new StorageFailure("Rooms were claimed but not read. " + e.getMessage(), true, e);
        }
        return roomIds.stream()
                .distinct()
                .map(claims::get)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public Map<String, Long> ownedBy(String node) {
        List<Map.Entry<String, Long>> epochs = pool.run(sql -> sql.list(
                "SELECT id, epoch FROM tickwire_rooms WHERE owner = ?",
                row -> Map.entry(row.getString("id"), row.getLong("epoch")),
                node));
        return epochs.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Optional<Location> locate(String roomId) {
        return locateBy("r.id", roomId);
    }

    @Override
    public Optional<Location> locateInvite(String invite) {
        return locateBy("invite", invite);
    }

    @Override
    public List<Unreadable> unreadable() {
        return pool.run(sql -> sql.list(
                "SELECT " + Rows.ROOM + ", problem, length(data) AS bytes" + WITH_CHECKPOINTS
                        + " WHERE problem IS NOT NULL ORDER BY seq",
                row -> new Unreadable(Rows.room(row), row.getString("problem"), row.getLong("bytes"))));
    }

    @Override
    public boolean discard(String roomId) {
        return pool.transact(
                sql -> sql.update("DELETE FROM tickwire_rooms WHERE id = ? AND problem IS NOT NULL", roomId));
    }

    /** Needs space as a checkpoint does, and leaves nothing. Its bytes are random so that they are not compressed. */
    private void probe(String node) {
        byte[] filler = new byte[PROBE_BYTES];
        ThreadLocalRandom.current().nextBytes(filler);
        String name = "probe " + node;
        String value = Base64.getEncoder().encodeToString(filler);
        pool.transact(sql -> sql.update("INSERT INTO tickwire_secrets (name, value) VALUES (?, ?)", name, value)
                && sql.update("DELETE FROM tickwire_secrets WHERE name = ?", name));
    }

    private List<Node> nodes(Sql sql) throws SQLException {
        return sql.list(
                "SELECT " + Rows.NODE + " FROM tickwire_nodes n WHERE lease_until > " + dialect.now() + " ORDER BY id",
                Rows::node);
    }

    private List<Claim> load(String node, List<String> ids) {
        return pool.run(sql -> sql.list(
                "SELECT " + Rows.ROOM + ", data" + WITH_CHECKPOINTS + " WHERE owner = ? AND id IN (" + dialect.strings()
                        + ")",
                row -> new Claim(Rows.room(row), Optional.ofNullable(row.getBytes("data")), List.of(), Map.of()),
                node,
                Rows.json(ids)));
    }

    private Optional<Location> locateBy(String column, String value) {
        return pool.run(sql -> sql.first(
                "SELECT r.id AS room, problem, heir, listed, " + Rows.NODE
                        + " FROM tickwire_rooms r LEFT JOIN tickwire_nodes n" + " ON n.id = owner AND lease_until > "
                        + dialect.now() + " WHERE " + column + " = ?",
                row -> new Location(
                        row.getString("room"),
                        row.getString("id") == null ? Optional.empty() : Optional.of(Rows.node(row)),
                        Condition.of(row.getString("problem") != null, row.getString("heir") != null),
                        row.getBoolean("listed")),
                value));
    }

    @Override
    public Optional<Location> locateKey(String type, String key) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<Sleeper> sleeper(String roomId) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<Sleeper> sleepers(Optional<String> type, boolean listedOnly, long skip, int limit) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long countSleepers(Optional<String> type) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> alarmsDue(long now, int limit) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<EarlierSave> earlierSaves(String roomId) {
        throw new UnsupportedOperationException();
    }

    @Override
    public PlayerStore players() {
        throw new UnsupportedOperationException();
    }

    @Override
    public MessageStore messages() {
        throw new UnsupportedOperationException();
    }

    @Override
    public PublicationStore publications() {
        throw new UnsupportedOperationException();
    }
}
