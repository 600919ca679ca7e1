package io.tickwire.storage.sql;

import io.tickwire.Internal;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.RoomStore.Claim;
import io.tickwire.cluster.RoomStore.EarlierSave;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.cluster.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a room's save, and keeps its earlier ones. Copies are made within the database. */
@Internal
public final class SqlSaves {
    /** One statement, so that the changes are those of the checkpoint even while the room is running. */
    private static final String SAVE = """
            SELECT 0 AS seq, data FROM tickwire_checkpoints WHERE room_id = ?
            UNION ALL SELECT seq, data FROM tickwire_changes
            WHERE room_id = ? AND seq > coalesce((SELECT changes_after FROM tickwire_checkpoints WHERE room_id = ?), 0)
            ORDER BY seq""";

    private SqlSaves() {}

    public static Claim read(Sql sql, StoredRoom room) throws SQLException {
        String id = room.id();
        Optional<byte[]> checkpoint = Optional.empty();
        List<byte[]> changes = new ArrayList<>();
        for (Map.Entry<Long, byte[]> part :
                sql.list(SAVE, row -> Map.entry(row.getLong("seq"), row.getBytes("data")), id, id, id)) {
            if (part.getKey() == 0) {
                checkpoint = Optional.of(part.getValue());
            } else {
                changes.add(part.getValue());
            }
        }
        return new Claim(room, checkpoint, changes, SqlPlayers.heldBy(sql, id));
    }

    static List<EarlierSave> earlier(Sql sql, String roomId) throws SQLException {
        return sql.list(
                "SELECT saved_at, length(data) AS bytes, exchanged FROM tickwire_earlier_saves"
                        + " WHERE room_id = ? ORDER BY saved_at DESC",
                row -> new EarlierSave(row.getLong("saved_at"), row.getLong("bytes"), row.getBoolean("exchanged")),
                roomId);
    }

    /** After the write's checkpoint has been stored. */
    static void updateEarlier(Sql sql, Write write) throws SQLException {
        String id = write.roomId();
        if (write.save().exchanges()) {
            sql.update("UPDATE tickwire_earlier_saves SET exchanged = true WHERE room_id = ? AND NOT exchanged", id);
        }
        if (write.keepsSave()) {
            keep(sql, id, write.save().at());
        }
        if (write instanceof Write.Rewind rewind) {
            restore(sql, id, rewind.to());
        }
        // Last, since the save to restore may be the oldest.
        if (write.keepsSave()) {
            sql.update(
                    "DELETE FROM tickwire_earlier_saves WHERE room_id = ? AND saved_at NOT IN (SELECT saved_at"
                            + " FROM tickwire_earlier_saves WHERE room_id = ? ORDER BY saved_at DESC LIMIT ?)",
                    id,
                    id,
                    RoomStore.EARLIER_SAVES);
        }
    }

    private static void keep(Sql sql, String roomId, long at) throws SQLException {
        sql.update(
                "INSERT INTO tickwire_earlier_saves (room_id, saved_at, exchanged, data)"
                        + " SELECT room_id, ?, false, data FROM tickwire_checkpoints WHERE room_id = ?"
                        + " ON CONFLICT (room_id, saved_at) DO UPDATE SET exchanged = false, data = excluded.data",
                at,
                roomId);
    }

    private static void restore(Sql sql, String roomId, long at) throws SQLException {
        if (sql.update(
                "UPDATE tickwire_checkpoints AS c SET data = e.data FROM tickwire_earlier_saves e"
                        + " WHERE c.room_id = ? AND e.room_id = c.room_id AND saved_at = ?",
                roomId,
                at)) {
            sql.update("DELETE FROM tickwire_changes WHERE room_id = ?", roomId);
        }
    }
}
