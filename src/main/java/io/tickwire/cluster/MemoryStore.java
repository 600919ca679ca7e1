package io.tickwire.cluster;

import io.tickwire.Internal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Condition;

/** A store that ends with the process, for tests. Several nodes in one process can share it. */
@Internal
public final class MemoryStore implements RoomStore {
    private record Leased(Node node, long until) {}

    private static final class Row {
        StoredRoom room;
        Optional<String> owner;
        Optional<String> successor = Optional.empty();
        Optional<String> problem = Optional.empty();
        Optional<byte[]> checkpoint = Optional.empty();

        Row(StoredRoom room, String owner) {
            this.room = room;
            this.owner = Optional.of(owner);
        }

        void renumber(long epoch, Optional<String> startupKey) {
            room = new StoredRoom(
                    room.id(),
                    room.type(),
                    room.properties(),
                    room.listed(),
                    room.invite(),
                    room.permanent(),
                    startupKey,
                    room.seed(),
                    epoch);
        }
    }

    private final LongSupplier clock;
    private final long origin;
    private final boolean shared;
    private final Map<String, String> secrets = new HashMap<>();
    private final Map<String, Leased> nodes = new TreeMap<>();
    private final Map<String, Row> rows = new LinkedHashMap<>();

    public MemoryStore(LongSupplier clock, boolean shared) {
        this.clock = clock;
        origin = clock.getAsLong();
        this.shared = shared;
    }

    @Override
    public boolean isShared() {
        return shared;
    }

    @Override
    public synchronized String secret(String name, String proposal) {
        return secrets.computeIfAbsent(name, unset -> proposal);
    }

    @Override
    public synchronized List<Node> renew(Node self, Duration lease) {
        nodes.put(self.id(), new Leased(self, clock.getAsLong() + lease.toNanos()));
        return nodes();
    }

    @Override
    public synchronized List<Node> nodes() {
        nodes.values().removeIf(leased -> leased.until - clock.getAsLong() <= 0);
        return nodes.values().stream().map(Leased::node).toList();
    }

    @Override
    public synchronized void leave(String node) {
        nodes.remove(node);
    }

    @Override
    public synchronized boolean insert(StoredRoom room, String node) {
        boolean taken = room.invite().flatMap(this::locateInvite).isPresent()
                || room.startupKey().filter(this::hasStartupKey).isPresent();
        return !taken && rows.putIfAbsent(room.id(), new Row(room, node)) == null;
    }

    @Override
    public synchronized boolean hasStartupKey(String key) {
        return rows.values().stream().anyMatch(row -> row.room.startupKey().equals(Optional.of(key)));
    }

    @Override
    public synchronized Set<String> write(String node, List<Write> writes) {
        Set<String> refused = new HashSet<>();
        for (Write write : writes) {
            Row row = rows.get(write.roomId());
            if (row == null || row.room.epoch() != write.epoch() || !row.owner.equals(Optional.of(node))) {
                refused.add(write.roomId());
            } else if (write instanceof Write.Save save) {
                row.checkpoint = Optional.of(save.checkpoint());
            } else if (write instanceof Write.Release release) {
                row.checkpoint = release.checkpoint().or(() -> row.checkpoint);
                row.owner = Optional.empty();
                row.successor = release.successor();
            } else if (write instanceof Write.SetAside aside) {
                row.owner = Optional.empty();
                row.problem = Optional.of(aside.problem());
                row.successor = aside.failed() ? Optional.of(node) : Optional.empty();
                row.renumber(write.epoch(), Optional.empty());
            } else {
                rows.remove(write.roomId());
            }
        }
        return refused;
    }

    @Override
    public synchronized List<Orphan> orphans(String node) {
        return rows.values().stream()
                .filter(row -> isClaimable(row, node))
                .map(row -> new Orphan(row.room.id(), row.successor.equals(Optional.of(node))))
                .toList();
    }

    @Override
    public synchronized List<Claim> claim(String node, Collection<String> roomIds) {
        List<Claim> claims = new ArrayList<>();
        for (String id : roomIds) {
            Row row = rows.get(id);
            if (row != null && live(node).isPresent() && isClaimable(row, node)) {
                row.owner = Optional.of(node);
                row.successor = Optional.empty();
                row.problem = Optional.empty();
                long seconds = TimeUnit.NANOSECONDS.toSeconds(clock.getAsLong() - origin);
                row.renumber(Math.max(row.room.epoch() + 1, seconds), row.room.startupKey());
                claims.add(new Claim(row.room, row.checkpoint));
            }
        }
        return claims;
    }

    @Override
    public synchronized Map<String, Long> ownedBy(String node) {
        return rows.values().stream()
                .filter(row -> row.owner.equals(Optional.of(node)))
                .collect(Collectors.toMap(row -> row.room.id(), row -> row.room.epoch()));
    }

    @Override
    public synchronized Optional<Location> locate(String roomId) {
        return Optional.ofNullable(rows.get(roomId)).map(this::location);
    }

    @Override
    public synchronized Optional<Location> locateInvite(String invite) {
        return rows.values().stream()
                .filter(row -> row.room.invite().equals(Optional.of(invite)))
                .findFirst()
                .map(this::location);
    }

    @Override
    public synchronized List<Unreadable> unreadable() {
        return rows.values().stream()
                .flatMap(row -> row.problem.stream()
                        .map(problem -> new Unreadable(
                                row.room,
                                problem,
                                row.checkpoint.map(bytes -> bytes.length).orElse(0))))
                .toList();
    }

    @Override
    public synchronized boolean discard(String roomId) {
        Row row = rows.get(roomId);
        return row != null && row.problem.isPresent() && rows.remove(roomId, row);
    }

    private Location location(Row row) {
        return new Location(
                row.room.id(),
                row.owner.flatMap(this::live),
                Condition.of(row.problem.isPresent(), row.successor.isPresent()),
                row.room.listed());
    }

    private boolean isClaimable(Row row, String node) {
        return row.owner.flatMap(this::live).isEmpty()
                && row.successor
                        .flatMap(this::live)
                        .filter(successor ->
                                !successor.draining() && !successor.id().equals(node))
                        .isEmpty();
    }

    private Optional<Node> live(String node) {
        return Optional.ofNullable(nodes.get(node))
                .filter(leased -> leased.until - clock.getAsLong() > 0)
                .map(Leased::node);
    }
}
