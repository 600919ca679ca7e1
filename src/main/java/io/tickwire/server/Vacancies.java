package io.tickwire.server;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.Topic;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.RoomSetup;
import io.tickwire.room.Seating;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Matchmaking by type: the fullest fitting room of any node, or else a new one. */
final class Vacancies {
    private static final Topic<Wish, Offer> OFFER = new Topic<>("match-offer", Wish.class, Offer.class);
    private static final Topic<Wish, Taken> TAKE = new Topic<>("match-take", Wish.class, Taken.class);
    private static final int NO_ROOM = -1;
    private static final int LAST_RESORT = -2;
    private static final int OWN_SEAT = Integer.MAX_VALUE;
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(10);

    /** After this many of a node's rooms have refused a player, a new room is the better bet. */
    static final int MOST_REFUSALS = 8;

    /** @param rank of a node's best room: its players, {@link #NO_ROOM}, {@link #LAST_RESORT} or {@link #OWN_SEAT} */
    record Offer(int rank) {}

    record Taken(Optional<Seat> reservation) {}

    /** A reservation as it goes between nodes. */
    record Seat(String roomId, Optional<String> invite, Node.Address address) {
        Reservation toReservation() {
            return new Reservation(roomId, invite, address);
        }
    }

    private record Candidate(Room room, int rank) {}

    private final RoomRegistry registry;
    private final Cluster cluster;
    private final Canvass canvass;
    private final Turns turns;

    /** One for each type that some node has. */
    private final Map<String, ReentrantLock> locks = new ConcurrentHashMap<>();

    Vacancies(RoomRegistry registry, Placement placement, LongSupplier clock) {
        this.registry = registry;
        cluster = registry.cluster();
        canvass = placement.canvass();
        turns = new Turns(cluster, canvass, clock);
        cluster.peers().answer(OFFER, wish -> {
            List<Candidate> candidates = candidates(wish);
            return new Offer(candidates.isEmpty() ? NO_ROOM : candidates.get(0).rank);
        });
        cluster.peers().answer(TAKE, wish -> new Taken(takeHere(wish)));
    }

    Reservation joinOrCreate(Wish wish, Function<Placement.Order, Reservation> open) {
        return join(wish).orElseGet(() -> create(wish, wish.newRoom(RoomRegistry.Access.PUBLIC), open));
    }

    /**
     * One at a time on this node, and then one node at a time, so that players who arrive together fill one room and do
     * not each open their own. Whoever had to wait looks again.
     */
    private Reservation create(Wish wish, Placement.Order order, Function<Placement.Order, Reservation> open) {
        ReentrantLock lock = locks.computeIfAbsent(wish.key(), key -> new ReentrantLock(true));
        acquire(lock);
        try {
            Supplier<Reservation> lastResort = () -> join(wish).orElseGet(() -> open.apply(order));
            return canvass.isAlone()
                    ? lastResort.get()
                    : join(wish).orElseGet(() -> turns.inTurn(wish.key(), lastResort));
        } finally {
            lock.unlock();
        }
    }

    private static void acquire(ReentrantLock lock) {
        try {
            if (lock.tryLock(LOCK_PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Refusal(Code.BUSY, "Too many players wait for a new room; try again");
    }

    private Optional<Reservation> join(Wish wish) {
        if (canvass.isAlone()) {
            return takeHere(wish).map(Seat::toReservation);
        }
        List<Canvass.Answer<Offer>> offers = new ArrayList<>(canvass.askAll(OFFER, wish));
        offers.removeIf(offer -> offer.body().rank == NO_ROOM);
        offers.sort(Comparator.comparingInt(offer -> -offer.body().rank));
        for (Canvass.Answer<Offer> offer : offers) {
            try {
                Optional<Seat> taken = canvass.ask(offer.node(), TAKE, wish).flatMap(Taken::reservation);
                if (taken.isPresent()) {
                    return taken.map(Seat::toReservation);
                }
            } catch (Refusal overloaded) {
                // A seat that it promises too late runs out by itself.
            }
        }
        return Optional.empty();
    }

    private Optional<Seat> takeHere(Wish wish) {
        for (Candidate candidate : candidates(wish)) {
            try {
                candidate.room.seating().reserve(wish.playerId(), wish.spectator());
                RoomSetup setup = candidate.room.setup();
                return Optional.of(
                        new Seat(setup.id(), setup.invite(), cluster.self().address()));
            } catch (Refusal fullOrClosing) {
                // The room's own answer is the one that counts; the next may have a place.
            }
        }
        return Optional.empty();
    }

    /** This node's, the best first. */
    private List<Candidate> candidates(Wish wish) {
        RoomType type = registry.type(wish.type());
        Map<String, String> ofNewRoom = RoomProperties.complete(type, wish.properties());
        Map<String, String> wanted = new HashMap<>(ofNewRoom);
        wanted.keySet().retainAll(wish.properties().keySet());
        // A room that cannot move has to empty before its node can go.
        boolean windingDown = cluster.isDraining()
                && !RoomRegistry.isDurable(type)
                && cluster.others().stream().anyMatch(Node::takesRooms);
        List<Candidate> candidates = new ArrayList<>();
        int refusals = 0;
        for (Room room : registry.all()) {
            RoomSetup setup = room.setup();
            if (setup.type() == type && setup.properties().entrySet().containsAll(wanted.entrySet())) {
                Seating seating = room.seating();
                int players = seating.players();
                boolean hasRoom = wish.spectator()
                        || (players < type.rules().admission().maxPlayers() && !seating.isLocked() && !windingDown);
                boolean refused = seating.hasRefused(wish.playerId());
                refusals += refused ? 1 : 0;
                // Where no new room could answer otherwise, the game is asked again, and gives its own reason.
                boolean hasLastWord = wish.spectator()
                        ? refused
                        : seating.isNewFor(wish.playerId())
                                && setup.properties().equals(ofNewRoom);
                if (seating.holds(wish.playerId(), wish.spectator())) {
                    candidates.add(new Candidate(room, OWN_SEAT));
                } else if (setup.listed() && hasRoom && hasLastWord) {
                    candidates.add(new Candidate(room, LAST_RESORT));
                } else if (setup.listed() && hasRoom && !refused) {
                    candidates.add(new Candidate(room, players));
                }
            }
        }
        if (refusals >= MOST_REFUSALS && !wish.spectator()) {
            candidates.removeIf(candidate -> candidate.rank != OWN_SEAT && candidate.rank != LAST_RESORT);
        }
        candidates.sort(Comparator.comparingInt(Candidate::rank).reversed());
        return candidates;
    }
}
