package io.tickwire.storage.sql;

import io.tickwire.Internal;
import io.tickwire.cluster.PlayerStore;
import io.tickwire.game.Recipient;
import io.tickwire.room.context.PlayerClaim;
import io.tickwire.room.context.SaveEffect;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of players. The static methods are steps of a caller's transaction. */
@Internal
public final class SqlPlayers implements PlayerStore {
    private static final String COLUMNS = "SELECT id, name, room_id, token";
    private static final String HELD = " WHERE id = ? AND room_id = ? AND token = ?";
    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    private final Engine engine;

    /** Tokens are random, since a counter would repeat them after an erasure or a restored backup. */
    private final SecureRandom random = new SecureRandom();

    SqlPlayers(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Optional<PlayerClaim> claim(String node, String roomId, long epoch, String playerId, String name) {
        long token = random.nextLong(1, Long.MAX_VALUE);
        return engine.work().transact(sql -> {
            if (!sql.exists(
                    "SELECT 1 FROM tickwire_rooms WHERE id = ? AND epoch = ? AND owner = ?"
                            + engine.dialect().share(),
                    roomId,
                    epoch,
                    node)) {
                return Optional.empty();
            }
            Optional<PlayerClaim> held = lock(sql, playerId);
            if (held.isPresent()) {
                return held;
            }
            sql.update(
                    "INSERT INTO tickwire_players (id, room_id, token, name, folded_name) VALUES (?, ?, ?, ?, ?)"
                            + " ON CONFLICT (id) DO UPDATE SET room_id = excluded.room_id, token = excluded.token,"
                            + " name = excluded.name, folded_name = excluded.folded_name",
                    playerId,
                    roomId,
                    token,
                    name,
                    PlayerStore.fold(name));
            SqlMessages.redirect(sql, playerId, Optional.of(roomId));
            return Optional.of(new PlayerClaim.Granted(
                    token, find(sql, playerId).orElseThrow().components()));
        });
    }

    @Override
    public Optional<StoredPlayer> find(String playerId) {
        return engine.work().run(sql -> find(sql, playerId));
    }

    @Override
    public List<StoredPlayer> search(String text, int limit) {
        String start = PlayerStore.fold(text);
        return engine.work().run(sql -> {
            List<StoredPlayer> byId =
                    sql.list(COLUMNS + " FROM tickwire_players WHERE id = ?", SqlPlayers::player, text);
            List<StoredPlayer> byName = sql.list(
                    COLUMNS + " FROM tickwire_players WHERE folded_name BETWEEN ? AND ? AND id <> ?"
                            + " ORDER BY folded_name, id LIMIT ?",
                    SqlPlayers::player,
                    start,
                    start + LAST_CHARACTER,
                    text,
                    limit);
            return Stream.concat(byId.stream(), byName.stream()).limit(limit).toList();
        });
    }

    @Override
    public boolean erase(String playerId) {
        return engine.work().transact(sql -> {
            if (lock(sql, playerId).isPresent()) {
                return false;
            }
            sql.update("DELETE FROM tickwire_players WHERE id = ?", playerId);
            sql.update(
                    "DELETE FROM tickwire_messages WHERE recipient = ?",
                    Recipient.player(playerId).toString());
            return true;
        });
    }

    /** One statement, so that the components are those of one save. */
    public static Optional<StoredPlayer> find(Sql sql, String playerId) throws SQLException {
        Map<String, byte[]> components = new HashMap<>();
        return sql.first(
                        COLUMNS
                                + ", component, data FROM tickwire_players LEFT JOIN tickwire_player_data ON player_id = id"
                                + " WHERE id = ?",
                        row -> {
                            if (row.getString("component") != null) {
                                components.put(row.getString("component"), row.getBytes("data"));
                            }
                            return player(row);
                        },
                        playerId)
                .map(player ->
                        new StoredPlayer(player.id(), player.name(), player.roomId(), player.token(), components));
    }

    static Map<String, Long> heldBy(Sql sql, String roomId) throws SQLException {
        return sql
                .list(
                        "SELECT id, token FROM tickwire_players WHERE room_id = ?",
                        row -> Map.entry(row.getString("id"), row.getLong("token")),
                        roomId)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Needs no lock on the player, since nobody else may take them from a room that is being written. */
    static void put(Sql sql, String roomId, SaveEffect.PutPlayer put) throws SQLException {
        String id = put.playerId();
        if (!sql.exists("SELECT 1 FROM tickwire_players" + HELD, id, roomId, put.token())) {
            return;
        }
        for (String component : put.replaced()) {
            if (!put.components().containsKey(component)) {
                sql.update("DELETE FROM tickwire_player_data WHERE player_id = ? AND component = ?", id, component);
            }
        }
        for (Map.Entry<String, byte[]> component : put.components().entrySet()) {
            sql.update(
                    "INSERT INTO tickwire_player_data (player_id, component, data) VALUES (?, ?, ?)"
                            + " ON CONFLICT (player_id, component) DO UPDATE SET data = excluded.data",
                    id,
                    component.getKey(),
                    component.getValue());
        }
    }

    static void release(Sql sql, String roomId, SaveEffect.ReleasePlayer release) throws SQLException {
        if (sql.update(
                "UPDATE tickwire_players SET room_id = NULL" + HELD, release.playerId(), roomId, release.token())) {
            SqlMessages.redirect(sql, release.playerId(), Optional.empty());
        }
    }

    static void releaseAll(Sql sql, String roomId) throws SQLException {
        if (sql.update("UPDATE tickwire_players SET room_id = NULL WHERE room_id = ?", roomId)) {
            sql.update("UPDATE tickwire_messages SET room_id = NULL WHERE room_id = ? AND for_player", roomId);
        }
    }

    /** Returns who holds the player, unless that room is set aside. It then stays so until the transaction ends. */
    private Optional<PlayerClaim> lock(Sql sql, String playerId) throws SQLException {
        engine.lock(sql, List.of(Recipient.player(playerId)));
        Optional<PlayerClaim.Held> held = sql.first(
                "SELECT room_id, token FROM tickwire_players WHERE id = ? AND room_id IS NOT NULL",
                row -> new PlayerClaim.Held(row.getString("room_id"), row.getLong("token")),
                playerId);
        String setAside = "SELECT 1 FROM tickwire_rooms WHERE id = ? AND problem IS NOT NULL"
                + engine.dialect().shareOrSkip();
        return held.isEmpty() || sql.exists(setAside, held.get().roomId()) ? Optional.empty() : Optional.of(held.get());
    }

    private static StoredPlayer player(ResultSet row) throws SQLException {
        return new StoredPlayer(
                row.getString("id"), row.getString("name"), Rows.text(row, "room_id"), row.getLong("token"), Map.of());
    }
}
