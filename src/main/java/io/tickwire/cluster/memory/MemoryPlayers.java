package io.tickwire.cluster.memory;

import io.tickwire.cluster.PlayerStore;
import io.tickwire.game.Recipient;
import io.tickwire.room.context.PlayerClaim;
import io.tickwire.room.context.SaveEffect;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The players in memory. The lock is the room table, which callers of the methods that are not public hold. */
final class MemoryPlayers implements PlayerStore {
    private static final class Row {
        final String id;
        final Map<String, byte[]> components = new HashMap<>();
        String name = "";
        Optional<String> roomId = Optional.empty();
        long token;

        Row(String id) {
            this.id = id;
        }

        /** Sorts by name, and is unique. */
        String sortKey() {
            return PlayerStore.fold(name) + '\0' + id;
        }

        StoredPlayer with(Map<String, byte[]> data) {
            return new StoredPlayer(id, name, roomId, token, Map.copyOf(data));
        }
    }

    private final RoomRows rooms;
    private final MemoryMessages messages;
    private final Map<String, Row> rows = new HashMap<>();
    private final NavigableMap<String, Row> byName = new TreeMap<>();
    private final SetIndex<String, Row> byRoom = new SetIndex<>();
    private long tokens;

    MemoryPlayers(RoomRows rooms, MemoryMessages messages) {
        this.rooms = rooms;
        this.messages = messages;
    }

    @Override
    public Optional<PlayerClaim> claim(String node, String roomId, long epoch, String playerId, String name) {
        synchronized (rooms) {
            if (rooms.byId(roomId).filter(room -> room.isOwnedBy(node, epoch)).isEmpty()) {
                return Optional.empty();
            }
            Row row = rows.computeIfAbsent(playerId, Row::new);
            if (isHeld(row)) {
                return Optional.of(new PlayerClaim.Held(row.roomId.orElseThrow(), row.token));
            }
            byName.remove(row.sortKey());
            row.name = name;
            byName.put(row.sortKey(), row);
            row.token = ++tokens;
            move(row, Optional.of(roomId));
            return Optional.of(new PlayerClaim.Granted(row.token, Map.copyOf(row.components)));
        }
    }

    @Override
    public Optional<StoredPlayer> find(String playerId) {
        synchronized (rooms) {
            return row(playerId).map(row -> row.with(row.components));
        }
    }

    @Override
    public List<StoredPlayer> search(String text, int limit) {
        String start = PlayerStore.fold(text);
        synchronized (rooms) {
            // Not a stream of the tail, which would count it first.
            Set<Row> found = new LinkedHashSet<>();
            row(text).ifPresent(found::add);
            for (Row row : byName.tailMap(start).values()) {
                if (found.size() >= limit || !PlayerStore.fold(row.name).startsWith(start)) {
                    break;
                }
                found.add(row);
            }
            return found.stream().limit(limit).map(row -> row.with(Map.of())).toList();
        }
    }

    @Override
    public boolean erase(String playerId) {
        synchronized (rooms) {
            Row row = rows.get(playerId);
            if (row != null) {
                if (isHeld(row)) {
                    return false;
                }
                move(row, Optional.empty());
                byName.remove(row.sortKey());
                rows.remove(playerId);
            }
            messages.erase(Recipient.player(playerId));
            return true;
        }
    }

    List<StoredPlayer> all() {
        return byName.values().stream().map(row -> row.with(row.components)).toList();
    }

    Optional<String> holder(String playerId) {
        return row(playerId).flatMap(row -> row.roomId);
    }

    Map<String, Long> heldBy(String roomId) {
        return byRoom.get(roomId).stream().collect(Collectors.toMap(row -> row.id, row -> row.token));
    }

    void put(String roomId, SaveEffect.PutPlayer put) {
        held(roomId, put.playerId(), put.token()).ifPresent(row -> {
            row.components.keySet().removeAll(put.replaced());
            row.components.putAll(put.components());
        });
    }

    void release(String roomId, SaveEffect.ReleasePlayer release) {
        held(roomId, release.playerId(), release.token()).ifPresent(row -> move(row, Optional.empty()));
    }

    void releaseAll(String roomId) {
        byRoom.get(roomId).forEach(row -> move(row, Optional.empty()));
    }

    private Optional<Row> row(String playerId) {
        return Optional.ofNullable(rows.get(playerId));
    }

    private Optional<Row> held(String roomId, String playerId, long token) {
        return row(playerId).filter(row -> row.token == token && row.roomId.equals(Optional.of(roomId)));
    }

    private boolean isHeld(Row row) {
        return row.roomId
                .flatMap(rooms::byId)
                .filter(room -> room.problem.isEmpty())
                .isPresent();
    }

    private void move(Row row, Optional<String> roomId) {
        row.roomId.ifPresent(old -> byRoom.remove(old, row));
        row.roomId = roomId;
        roomId.ifPresent(next -> byRoom.add(next, row));
        messages.redirect(Recipient.player(row.id), roomId);
    }
}
