package io.tickwire.storage.sql;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.StoredRoom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Nodes and rooms as columns. Queries name their columns, since a later release may add some while this one runs. */
@Internal
public final class Rows {
    static final String NODE = "n.id, public_url, game_url, transports, draining, rooms, players, max_rooms";
    public static final String ROOM =
            "id, type, properties, listed, invite, permanent, startup_key, seed, epoch, room_key";

    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final TypeReference<Map<String, String>> PROPERTIES = new TypeReference<>() {};

    private Rows() {}

    static String json(Object value) {
        return JSON.writeValueAsString(value);
    }

    /** As the parameter of {@link Engine.Dialect#strings}. */
    static String strings(Collection<?> values) {
        return json(values.stream().map(value -> Sql.storable(value.toString())).toList());
    }

    static Node node(ResultSet row) throws SQLException {
        return new Node(
                row.getString("id"),
                new Node.Address(
                        text(row, "public_url"),
                        text(row, "game_url"),
                        JSON.readValue(row.getString("transports"), PROPERTIES)),
                row.getBoolean("draining"),
                row.getInt("rooms"),
                row.getInt("players"),
                row.getInt("max_rooms"));
    }

    public static StoredRoom room(ResultSet row) throws SQLException {
        return new StoredRoom(
                row.getString("id"),
                row.getString("type"),
                JSON.readValue(row.getString("properties"), PROPERTIES),
                row.getBoolean("listed"),
                text(row, "invite"),
                text(row, "room_key"),
                row.getBoolean("permanent"),
                text(row, "startup_key"),
                row.getLong("seed"),
                row.getLong("epoch"));
    }

    static Optional<String> text(ResultSet row, String column) throws SQLException {
        return Optional.ofNullable(row.getString(column));
    }

    static OptionalLong number(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? OptionalLong.empty() : OptionalLong.of(value);
    }
}
