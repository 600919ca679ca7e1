package io.tickwire.server.matchmaking;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.RpcMethod;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.members.Seating;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.server.directory.RoomProperties;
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
import java.util.stream.Stream;

/** Matchmaking by type: the fullest fitting room of any node, or else a new one. */
@Internal
public final class JoinOrCreate {
    private static final RpcMethod<MatchQuery, Offer> OFFER =
            new RpcMethod<>("match-offer", MatchQuery.class, Offer.class);
    private static final RpcMethod<MatchQuery, Taken> TAKE =
            new RpcMethod<>("match-take", MatchQuery.class, Taken.class);
    private static final int NO_ROOM = -1;
    private static final int LAST_RESORT = -2;
    private static final int OWN_SEAT = Integer.MAX_VALUE;
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(10);

    /** After this many of a node's rooms have refused a player, a new room is the better bet. */
    static final int MOST_REFUSALS = 8;

    private static final int SLEEPERS_SEARCHED = 256;

    /** @param rank of a node's best room: its players, {@link #NO_ROOM}, {@link #LAST_RESORT} or {@link #OWN_SEAT} */
    record Offer(int rank) {}

    record Taken(Optional<Seat> reservation) {}

    private record Candidate(Room room, int rank) {}

    private final RoomDirectory directory;
    private final Cluster cluster;
    private final JoinById joinById;
    private final ScatterGather scatterGather;
    private final CreationLock creationLock;

    /** One for each type that some node has. */
    private final Map<String, ReentrantLock> locks = new ConcurrentHashMap<>();

    public JoinOrCreate(RoomDirectory directory, Placement placement, JoinById joinById, LongSupplier clock) {
        this.joinById = joinById;
        this.directory = directory;
        cluster = directory.cluster();
        scatterGather = placement.scatterGather();
        creationLock = new CreationLock(cluster, scatterGather, clock);
        cluster.rpc().answer(OFFER, query -> {
            List<Candidate> candidates = candidates(query);
            return new Offer(candidates.isEmpty() ? NO_ROOM : candidates.get(0).rank);
        });
        cluster.rpc().answer(TAKE, query -> new Taken(takeHere(query)));
    }

    public Seat joinOrCreate(MatchQuery query, Function<Placement.Order, Seat> open) {
        return join(query)
                .or(() -> query.spectator() ? wake(query) : Optional.empty())
                .orElseGet(() -> create(query, query.newRoom(RoomDirectory.Access.PUBLIC, Optional.empty()), open));
    }

    /**
     * One at a time on this node, and then one node at a time, so that players who arrive together fill one room and do
     * not each open their own. Whoever had to wait looks again.
     */
    private Seat create(MatchQuery query, Placement.Order order, Function<Placement.Order, Seat> open) {
        ReentrantLock lock = locks.computeIfAbsent(query.key(), key -> new ReentrantLock(true));
        acquire(lock);
        try {
            Supplier<Seat> lastResort = () -> join(query).or(() -> wake(query)).orElseGet(() -> open.apply(order));
            return scatterGather.isAlone()
                    ? lastResort.get()
                    : join(query).orElseGet(() -> creationLock.inTurn(query.key(), lastResort));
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

    private Optional<Seat> join(MatchQuery query) {
        if (scatterGather.isAlone()) {
            return takeHere(query);
        }
        List<ScatterGather.Answer<Offer>> offers = new ArrayList<>(scatterGather.askAll(OFFER, query));
        offers.removeIf(offer -> offer.body().rank == NO_ROOM);
        offers.sort(Comparator.comparingInt(offer -> -offer.body().rank));
        for (ScatterGather.Answer<Offer> offer : offers) {
            try {
                Optional<Seat> taken =
                        scatterGather.ask(offer.node(), TAKE, query).flatMap(Taken::reservation);
                if (taken.isPresent()) {
                    return taken;
                }
            } catch (Refusal overloaded) {
                // A seat that it promises too late runs out by itself.
            }
        }
        return Optional.empty();
    }

    /** A public room that sleeps is used again before a new one is made. */
    private Optional<Seat> wake(MatchQuery query) {
        RoomType type = directory
                .types()
                .find(query.key())
                .filter(known -> known.rules().persistence().persistent())
                .orElse(null);
        if (type == null) {
            return Optional.empty();
        }
        Map<String, String> wanted = new HashMap<>(RoomProperties.complete(type, query.properties()));
        wanted.keySet().retainAll(query.properties().keySet());
        return cluster
                .read(() -> cluster.store().sleepers(Optional.of(type.name()), true, 0, SLEEPERS_SEARCHED))
                .stream()
                .filter(sleeper ->
                        sleeper.room().toSetup(type).properties().entrySet().containsAll(wanted.entrySet()))
                .limit(MOST_REFUSALS)
                .flatMap(sleeper -> {
                    try {
                        return Stream.of(joinById.byId(sleeper.room().id(), query.playerId(), query.spectator()));
                    } catch (Refusal lockedOrGone) {
                        return Stream.empty();
                    }
                })
                .findFirst();
    }

    private Optional<Seat> takeHere(MatchQuery query) {
        for (Candidate candidate : candidates(query)) {
            try {
                candidate.room.seating().reserve(query.playerId(), query.spectator());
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
    private List<Candidate> candidates(MatchQuery query) {
        RoomType type = directory.types().named(query.type());
        Map<String, String> ofNewRoom = RoomProperties.complete(type, query.properties());
        Map<String, String> wanted = new HashMap<>(ofNewRoom);
        wanted.keySet().retainAll(query.properties().keySet());
        // A room that cannot move has to empty before its node can go.
        boolean windingDown = cluster.isDraining()
                && !type.rules().isDurable()
                && cluster.others().stream().anyMatch(Node::takesRooms);
        List<Candidate> candidates = new ArrayList<>();
        int refusals = 0;
        for (Room room : directory.all()) {
            RoomSetup setup = room.setup();
            if (setup.type() == type
                    && setup.key().isEmpty()
                    && setup.properties().entrySet().containsAll(wanted.entrySet())) {
                Seating seating = room.seating();
                int players = seating.players();
                boolean hasRoom = query.spectator()
                        || (players < type.rules().admission().maxPlayers() && !seating.isLocked() && !windingDown);
                boolean refused = seating.hasRefused(query.playerId());
                refusals += refused ? 1 : 0;
                // Where no new room could answer otherwise, the game is asked again, and gives its own reason.
                boolean hasLastWord = query.spectator()
                        ? refused
                        : seating.isNewFor(query.playerId())
                                && setup.properties().equals(ofNewRoom);
                if (seating.holds(query.playerId(), query.spectator())) {
                    candidates.add(new Candidate(room, OWN_SEAT));
                } else if (setup.listed() && hasRoom && hasLastWord) {
                    candidates.add(new Candidate(room, LAST_RESORT));
                } else if (setup.listed() && hasRoom && !refused) {
                    candidates.add(new Candidate(room, players));
                }
            }
        }
        if (refusals >= MOST_REFUSALS && !query.spectator()) {
            candidates.removeIf(candidate -> candidate.rank != OWN_SEAT && candidate.rank != LAST_RESORT);
        }
        candidates.sort(Comparator.comparingInt(Candidate::rank).reversed());
        return candidates;
    }
}
