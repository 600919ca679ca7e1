package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.game.RatedQueue;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Players who wait for a match of their rating. They poll, so a ticket whose player has gone simply lapses and no match
 * is formed around it. Safe for any thread.
 */
@Internal
public final class MatchQueue {
    public static final int MAX_TICKETS = 100_000;
    public static final Duration LAPSE = Duration.ofSeconds(5);

    /** Forming matches sorts a pool, so it is not done for every poll. */
    private static final Duration PASS_INTERVAL = Duration.ofMillis(250);

    private record Pool(RoomType type, Map<String, String> properties, RatedQueue rules) {}

    private static final class Ticket {
        final String playerId;
        final Pool pool;
        final double rating;
        final long since;
        long polledAt;

        @Nullable
        Room room;

        Ticket(String playerId, Pool pool, double rating, long now) {
            this.playerId = playerId;
            this.pool = pool;
            this.rating = rating;
            since = now;
            polledAt = now;
        }
    }

    private final RoomRegistry registry;
    private final LongSupplier clock;
    private final Map<String, Ticket> tickets = new LinkedHashMap<>();
    private long lastPass;

    public MatchQueue(RoomRegistry registry, LongSupplier clock) {
        this.registry = registry;
        this.clock = clock;
        lastPass = clock.getAsLong();
    }

    /** Enters the queue or keeps a place in it, and gives the match once there is one. Throws a {@link Refusal}. */
    public Optional<Reservation> poll(Identity player, String typeName, Map<String, String> properties) {
        RoomType type = registry.type(typeName);
        RatedQueue rules = type.rules()
                .admission()
                .queue()
                .orElseThrow(() -> new Refusal(Code.NO_QUEUE, "Room type " + type.name() + " has no queue"));
        Pool pool = new Pool(type, RoomProperties.complete(type, properties), rules);
        Ticket ticket = renew(player.id(), pool);
        if (ticket == null) {
            // Outside the lock: the game may ask a database.
            double rating = rules.ratingOf(player);
            if (!Double.isFinite(rating)) {
                throw new IllegalStateException("Room type " + type.name() + " rated a player " + rating);
            }
            ticket = enter(new Ticket(player.id(), pool, rating, clock.getAsLong()));
        }
        return collect(ticket);
    }

    public synchronized void leave(Identity player) {
        tickets.remove(player.id());
    }

    private synchronized @Nullable Ticket renew(String playerId, Pool pool) {
        Ticket ticket = tickets.get(playerId);
        long now = clock.getAsLong();
        if (ticket == null || !ticket.pool.equals(pool) || hasLapsed(ticket, now)) {
            return null;
        }
        ticket.polledAt = now;
        return ticket;
    }

    private synchronized Ticket enter(Ticket ticket) {
        tickets.remove(ticket.playerId);
        formMatches();
        if (tickets.size() >= MAX_TICKETS) {
            throw new Refusal(Code.SERVER_FULL, "The queue has its limit of " + MAX_TICKETS + " players");
        }
        tickets.put(ticket.playerId, ticket);
        return ticket;
    }

    private synchronized Optional<Reservation> collect(Ticket ticket) {
        formMatches();
        if (ticket.room == null) {
            return Optional.empty();
        }
        tickets.remove(ticket.playerId);
        return Optional.of(Reservation.in(ticket.room));
    }

    private void formMatches() {
        long now = clock.getAsLong();
        if (now - lastPass < PASS_INTERVAL.toNanos()) {
            return;
        }
        lastPass = now;
        tickets.values().removeIf(ticket -> hasLapsed(ticket, now));
        Map<Pool, List<Ticket>> pools = new LinkedHashMap<>();
        for (Ticket ticket : tickets.values()) {
            if (ticket.room == null) {
                pools.computeIfAbsent(ticket.pool, pool -> new ArrayList<>()).add(ticket);
            }
        }
        try {
            pools.forEach((pool, waiting) -> formMatches(pool, waiting, now));
        } catch (Refusal noRoomToBeHad) {
            // It is no fault of whoever happens to poll: all keep their places until a room closes.
        }
    }

    /** Neighbours by rating make the tightest matches, so only runs of them are tried. */
    private void formMatches(Pool pool, List<Ticket> waiting, long now) {
        waiting.sort(Comparator.comparingDouble(ticket -> ticket.rating));
        int size = pool.rules.size();
        int first = 0;
        while (first + size <= waiting.size()) {
            List<Ticket> run = waiting.subList(first, first + size);
            long longestWait =
                    run.stream().mapToLong(ticket -> now - ticket.since).max().orElse(0);
            boolean fits = run.get(size - 1).rating - run.get(0).rating <= pool.rules.spreadAfter(longestWait / 1e9);
            if (fits) {
                List<String> players =
                        run.stream().map(ticket -> ticket.playerId).toList();
                Room room = registry.open(pool.type, pool.properties, RoomRegistry.Access.RESERVED, false, players);
                run.forEach(ticket -> ticket.room = room);
            }
            first += fits ? size : 1;
        }
    }

    private static boolean hasLapsed(Ticket ticket, long now) {
        return ticket.room == null
                ? now - ticket.polledAt > LAPSE.toNanos()
                : !ticket.room.seating().holds(ticket.playerId, false);
    }
}
