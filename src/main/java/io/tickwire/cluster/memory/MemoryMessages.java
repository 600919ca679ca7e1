package io.tickwire.cluster.memory;

import io.tickwire.cluster.MessageStore;
import io.tickwire.game.Recipient;
import io.tickwire.game.Refusal;
import io.tickwire.room.context.IncomingMessage;
import io.tickwire.room.context.MessageOutcome;
import io.tickwire.room.context.OutgoingMessage;
import io.tickwire.room.context.SaveEffect;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/** The messages in memory. The lock is the room table, which callers of the methods that are not public hold. */
final class MemoryMessages implements MessageStore {
    private record Key(Recipient to, String key) {}

    private static final class Row {
        final long id;
        final Key key;
        final String type;
        byte[] value;

        /** The room that is to get it. */
        Optional<String> roomId = Optional.empty();

        Optional<String> problem = Optional.empty();
        Optional<MessageOutcome> outcome = Optional.empty();
        int attempts;
        long dueAt = Long.MIN_VALUE;
        long settledAt;

        Row(long id, OutgoingMessage message) {
            this.id = id;
            key = new Key(message.to(), message.key());
            type = message.type();
            value = message.value();
        }

        Optional<String> playerId() {
            return key.to.kind() == Recipient.Kind.PLAYER ? Optional.of(key.to.name()) : Optional.empty();
        }

        boolean isUndeliverable() {
            return outcome.isEmpty() && roomId.isEmpty() && playerId().isEmpty();
        }

        Optional<String> whyStuck() {
            return isUndeliverable() ? Optional.of(NO_SUCH_ROOM.message()) : problem;
        }
    }

    private static final Comparator<Row> OLDEST_FIRST = Comparator.comparingLong(row -> row.id);

    private final RoomRows rooms;
    private final Function<Recipient, Optional<String>> roomOf;
    private final Map<Long, Row> rows = new HashMap<>();
    private final Map<Key, Row> byKey = new HashMap<>();
    private final SetIndex<Recipient, Row> byRecipient = new SetIndex<>();
    private final SetIndex<Recipient, Row> waiting = new SetIndex<>();
    private final SetIndex<String, Row> byRoom = new SetIndex<>();
    private final Set<Row> routed = new TreeSet<>(OLDEST_FIRST);
    private final Set<Row> stuck = new TreeSet<>(OLDEST_FIRST);
    private final Set<Row> settled =
            new TreeSet<>(Comparator.<Row>comparingLong(row -> row.settledAt).thenComparing(OLDEST_FIRST));
    private long added;

    MemoryMessages(RoomRows rooms, Function<Recipient, Optional<String>> roomOf) {
        this.rooms = rooms;
        this.roomOf = roomOf;
    }

    @Override
    public long add(OutgoingMessage message, long now) {
        Recipient to = message.to();
        synchronized (rooms) {
            if (!byKey.containsKey(new Key(to, message.key()))) {
                if (to.kind() != Recipient.Kind.PLAYER && roomOf.apply(to).isEmpty()) {
                    throw new Refusal(NO_SUCH_ROOM);
                } else if (waiting.count(to) >= MAX_WAITING) {
                    throw new Refusal(TOO_MANY);
                }
            }
            return send(message);
        }
    }

    @Override
    public List<Delivery> due(String node, long now, Collection<String> except, int limit) {
        Set<String> leftOut = Set.copyOf(except);
        synchronized (rooms) {
            return routed.stream()
                    .filter(row -> row.dueAt <= now)
                    .flatMap(row -> delivery(row, node).stream())
                    .filter(delivery -> !leftOut.contains(delivery.roomId()))
                    .limit(limit)
                    .toList();
        }
    }

    @Override
    public Map<Long, MessageOutcome> outcomes(Collection<Long> ids) {
        Map<Long, MessageOutcome> outcomes = new HashMap<>();
        synchronized (rooms) {
            for (long id : ids) {
                row(id).flatMap(row -> row.isUndeliverable()
                                ? Optional.of(new MessageOutcome.Refused(NO_SUCH_ROOM))
                                : row.outcome)
                        .ifPresent(outcome -> outcomes.put(id, outcome));
            }
        }
        return outcomes;
    }

    @Override
    public List<Stuck> stuck(long skip, int limit) {
        synchronized (rooms) {
            return stuck.stream()
                    .skip(skip)
                    .limit(limit)
                    .map(row -> new Stuck(
                            row.id,
                            row.key.to,
                            row.key.key,
                            row.type,
                            row.attempts,
                            row.whyStuck().orElseThrow()))
                    .toList();
        }
    }

    @Override
    public long countStuck() {
        synchronized (rooms) {
            return stuck.size();
        }
    }

    @Override
    public boolean retry(long id) {
        return ifStuck(id, row -> {
            row.dueAt = Long.MIN_VALUE;
            route(row, roomOf.apply(row.key.to));
        });
    }

    @Override
    public boolean discard(long id) {
        return ifStuck(id, this::delete);
    }

    @Override
    public int forget(long settledBefore, int limit) {
        synchronized (rooms) {
            List<Row> old = settled.stream()
                    .takeWhile(row -> row.settledAt < settledBefore)
                    .limit(limit)
                    .toList();
            old.forEach(this::delete);
            return old.size();
        }
    }

    long send(OutgoingMessage message) {
        Row first = byKey.get(new Key(message.to(), message.key()));
        if (first != null) {
            return first.id;
        }
        Row row = new Row(++added, message);
        rows.put(row.id, row);
        byKey.put(row.key, row);
        byRecipient.add(message.to(), row);
        waiting.add(message.to(), row);
        route(row, roomOf.apply(message.to()));
        return row.id;
    }

    void settle(String roomId, SaveEffect.Settle settle, long at) {
        given(roomId, settle.message()).ifPresent(row -> {
            row.outcome = Optional.of(settle.outcome());
            row.settledAt = at;
            row.problem = Optional.empty();
            row.value = new byte[0];
            route(row, Optional.empty());
            waiting.remove(row.key.to, row);
            settled.add(row);
        });
    }

    /** One that is not due has been postponed by an earlier attempt at the same write. */
    void postpone(String roomId, SaveEffect.Postpone postpone, long at) {
        given(roomId, postpone.message()).filter(row -> row.dueAt <= at).ifPresent(row -> {
            row.attempts++;
            row.problem = Optional.of(postpone.problem());
            row.dueAt = at + MessageStore.backoff(row.attempts).toMillis();
            stuck.add(row);
        });
    }

    void pass(String roomId, SaveEffect.Pass pass) {
        given(roomId, pass.message())
                .filter(row -> row.playerId().isPresent())
                .ifPresent(row -> route(row, Optional.empty()));
    }

    void redirect(Recipient player, Optional<String> roomId) {
        waiting.get(player).forEach(row -> route(row, roomId));
    }

    void roomDeleted(String roomId) {
        byRoom.get(roomId).forEach(row -> route(row, Optional.empty()));
    }

    void erase(Recipient player) {
        byRecipient.get(player).forEach(this::delete);
    }

    private Optional<Row> row(long id) {
        return Optional.ofNullable(rows.get(id));
    }

    private Optional<Row> given(String roomId, long id) {
        return row(id).filter(row -> row.roomId.equals(Optional.of(roomId)));
    }

    private boolean ifStuck(long id, Consumer<Row> action) {
        synchronized (rooms) {
            Optional<Row> found = row(id).filter(stuck::contains);
            found.ifPresent(action);
            return found.isPresent();
        }
    }

    private Optional<Delivery> delivery(Row row, String node) {
        return row.roomId
                .flatMap(rooms::byId)
                .filter(room -> room.sleeper.isPresent() || room.isOwnedBy(node))
                .map(room -> new Delivery(
                        room.room.id(),
                        room.sleeper.isPresent() ? OptionalLong.empty() : OptionalLong.of(room.room.epoch()),
                        new IncomingMessage(row.id, row.playerId(), row.value)));
    }

    private void route(Row row, Optional<String> roomId) {
        row.roomId.ifPresent(old -> byRoom.remove(old, row));
        routed.remove(row);
        stuck.remove(row);
        row.roomId = roomId;
        if (roomId.isPresent()) {
            byRoom.add(roomId.get(), row);
            routed.add(row);
        }
        if (row.whyStuck().isPresent()) {
            stuck.add(row);
        }
    }

    private void delete(Row row) {
        route(row, Optional.empty());
        rows.remove(row.id);
        byKey.remove(row.key);
        byRecipient.remove(row.key.to, row);
        waiting.remove(row.key.to, row);
        stuck.remove(row);
        settled.remove(row);
    }
}
