package io.tickwire.server.matchmaking;

import io.tickwire.game.RatedQueue;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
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
 * The queues' tickets that this node keeps. It only groups them; the node that a group's first poll came to opens the
 * room and reports back, so nothing here waits. Safe for any thread.
 */
final class Tickets {
    /** Grouping sorts a pool, so it is not done for every poll. */
    private static final Duration PASS_INTERVAL = Duration.ofMillis(250);

    /** After this the node that was to open a room is taken for dead. */
    private static final Duration OPENING_PATIENCE = Duration.ofSeconds(10);

    /** With all its properties, defaults included. */
    record Pool(String type, Map<String, String> properties) {}

    enum State {
        ABSENT,
        WAITING,
        /** The poller is to open a room for the group, and {@link #settle} it. */
        GROUPED,
        MATCHED
    }

    record Standing(State state, Pool pool, List<String> group, Optional<String> roomId) {}

    private static final class Ticket {
        final String playerId;
        final Pool pool;
        final RatedQueue rules;
        final double rating;
        final long since;
        long lapsesAt;
        List<Ticket> group = List.of();
        boolean opening;

        @Nullable
        String roomId;

        Ticket(String playerId, Pool pool, RatedQueue rules, double rating, long now) {
            this.playerId = playerId;
            this.pool = pool;
            this.rules = rules;
            this.rating = rating;
            since = now;
            lapsesAt = now + MatchQueue.LAPSE.toNanos();
        }

        boolean isWaiting() {
            return !opening && roomId == null;
        }
    }

    private final LongSupplier clock;
    private final Map<String, Ticket> tickets = new LinkedHashMap<>();
    private long lastPass;

    Tickets(LongSupplier clock) {
        this.clock = clock;
        lastPass = clock.getAsLong();
    }

    synchronized Standing poll(String playerId, Pool pool) {
        Ticket ticket = live(playerId);
        if (ticket == null || !ticket.pool.equals(pool)) {
            return new Standing(State.ABSENT, pool, List.of(), Optional.empty());
        } else if (ticket.roomId != null) {
            return new Standing(State.MATCHED, pool, List.of(), Optional.of(ticket.roomId));
        }
        long now = clock.getAsLong();
        if (!ticket.opening) {
            ticket.lapsesAt = now + MatchQueue.LAPSE.toNanos();
        }
        pass(now);
        if (ticket.group.isEmpty()
                || !ticket.group.stream()
                        .allMatch(member -> member.isWaiting() && member.equals(live(member.playerId)))) {
            return new Standing(State.WAITING, pool, List.of(), Optional.empty());
        }
        for (Ticket member : ticket.group) {
            member.opening = true;
            member.lapsesAt = now + OPENING_PATIENCE.toNanos();
        }
        return new Standing(
                State.GROUPED,
                pool,
                ticket.group.stream().map(member -> member.playerId).toList(),
                Optional.empty());
    }

    /** Keeps the ticket that another poll has entered meanwhile. Throws a {@link Refusal} if there are too many. */
    synchronized Standing enter(String playerId, Pool pool, RatedQueue rules, double rating) {
        Ticket old = live(playerId);
        if (old == null || !old.pool.equals(pool)) {
            tickets.remove(playerId);
            long now = clock.getAsLong();
            pass(now);
            if (tickets.size() >= MatchQueue.MAX_TICKETS) {
                throw new Refusal(
                        Code.SERVER_FULL, "The queue has its limit of " + MatchQueue.MAX_TICKETS + " players");
            }
            tickets.put(playerId, new Ticket(playerId, pool, rules, rating, now));
        }
        return poll(playerId, pool);
    }

    /** Gives a group its room for as long as the seats are held, or without one lets it wait on. */
    synchronized void settle(List<String> group, Pool pool, Optional<String> roomId, Duration held) {
        for (String playerId : group) {
            Ticket ticket = live(playerId);
            if (ticket != null && ticket.opening && ticket.pool.equals(pool)) {
                ticket.opening = false;
                ticket.group = List.of();
                ticket.roomId = roomId.orElse(null);
                ticket.lapsesAt = clock.getAsLong() + (roomId.isPresent() ? held : MatchQueue.LAPSE).toNanos();
            }
        }
    }

    synchronized void remove(String playerId) {
        tickets.remove(playerId);
    }

    synchronized boolean isOpening(String playerId) {
        Ticket ticket = live(playerId);
        return ticket != null && ticket.opening;
    }

    /** Removes the player's ticket, and returns its room if it was matched in this pool. */
    synchronized Optional<String> withdraw(String playerId, Pool pool) {
        Ticket ticket = live(playerId);
        tickets.remove(playerId);
        return ticket != null && ticket.pool.equals(pool) ? Optional.ofNullable(ticket.roomId) : Optional.empty();
    }

    private @Nullable Ticket live(String playerId) {
        Ticket ticket = tickets.get(playerId);
        return ticket == null || clock.getAsLong() - ticket.lapsesAt > 0 ? null : ticket;
    }

    private void pass(long now) {
        if (now - lastPass < PASS_INTERVAL.toNanos()) {
            return;
        }
        lastPass = now;
        tickets.values().removeIf(ticket -> now - ticket.lapsesAt > 0);
        Map<Pool, List<Ticket>> pools = new LinkedHashMap<>();
        for (Ticket ticket : tickets.values()) {
            if (ticket.isWaiting()) {
                ticket.group = List.of();
                pools.computeIfAbsent(ticket.pool, pool -> new ArrayList<>()).add(ticket);
            }
        }
        pools.values().forEach(waiting -> group(waiting, now));
    }

    /** Neighbours by rating make the tightest matches, so only runs of them are tried. */
    private static void group(List<Ticket> waiting, long now) {
        waiting.sort(Comparator.comparingDouble(ticket -> ticket.rating));
        RatedQueue rules = waiting.get(0).rules;
        int size = rules.size();
        int first = 0;
        while (first + size <= waiting.size()) {
            List<Ticket> run = waiting.subList(first, first + size);
            long longestWait =
                    run.stream().mapToLong(ticket -> now - ticket.since).max().orElse(0);
            boolean fits = run.get(size - 1).rating - run.get(0).rating <= rules.spreadAfter(longestWait / 1e9);
            if (fits) {
                List<Ticket> group = List.copyOf(run);
                group.forEach(ticket -> ticket.group = group);
            }
            first += fits ? size : 1;
        }
    }
}
