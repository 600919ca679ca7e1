package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.room.Room;
import io.tickwire.room.RoomSetup;
import io.tickwire.room.Seating;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds players their rooms. The HTTP routes use this bean, and so can a lobby of your own. Safe for any thread. */
public final class Matchmaker {
    private final RoomRegistry registry;

    @Internal
    public Matchmaker(RoomRegistry registry) {
        this.registry = registry;
    }

    /**
     * Reserves a place. Asking again gives the same one, except for a new private room.
     *
     * @throws Refusal if there is no such room, or no place in it
     */
    public Reservation match(Identity player, MatchRequest request) {
        return switch (request.by()) {
            case TYPE -> joinOrCreate(player, request);
            case NEW_PRIVATE -> create(player, request, RoomRegistry.Access.INVITE);
            case INVITE ->
                reserve(
                        registry.findByInvite(request.name())
                                .orElseThrow(
                                        () -> new Refusal(Code.NO_SUCH_INVITE, "No open room has this invite code")),
                        player,
                        request);
            case ROOM_ID -> {
                Room room = registry.get(request.name());
                if (!room.setup().listed() && !room.seating().holds(player.id(), request.spectator())) {
                    throw Seating.noSuchRoom();
                }
                yield reserve(room, player, request);
            }
        };
    }

    /** The public rooms that are not closing, oldest first. */
    @Internal
    public List<Room> listed(Optional<String> type) {
        Optional<RoomType> wanted = type.map(registry::type);
        return registry.all().stream()
                .filter(room -> room.setup().listed() && !room.seating().isClosed())
                .filter(room -> wanted.isEmpty() || room.setup().type() == wanted.get())
                .toList();
    }

    /** One at a time, so that players who arrive together fill one room and do not each open their own. */
    private synchronized Reservation joinOrCreate(Identity player, MatchRequest request) {
        RoomType type = registry.type(request.name());
        RoomProperties.complete(type, request.properties());
        record Candidate(Room room, int players) {}
        List<Candidate> candidates = new ArrayList<>();
        for (Room room : registry.all()) {
            RoomSetup setup = room.setup();
            if (setup.type() == type
                    && setup.properties()
                            .entrySet()
                            .containsAll(request.properties().entrySet())) {
                boolean held = room.seating().holds(player.id(), request.spectator());
                int players = room.seating().players();
                boolean hasRoom = request.spectator()
                        || players < type.rules().admission().maxPlayers();
                if (held || (setup.listed() && hasRoom)) {
                    candidates.add(new Candidate(room, held ? Integer.MAX_VALUE : players));
                }
            }
        }
        candidates.sort(Comparator.comparingInt(Candidate::players).reversed());
        for (Candidate candidate : candidates) {
            try {
                return reserve(candidate.room, player, request);
            } catch (Refusal lockedOrClosing) {
                // The room's own answer is the one that counts; the next may have a place.
            }
        }
        return create(player, request, RoomRegistry.Access.PUBLIC);
    }

    private Reservation create(Identity player, MatchRequest request, RoomRegistry.Access access) {
        RoomType type = registry.type(request.name());
        if (request.spectator()) {
            throw new Refusal(Code.NO_SUCH_ROOM, "No room of type " + type.name() + " has a place for a spectator");
        }
        return Reservation.in(registry.open(type, request.properties(), access, false, List.of(player.id())));
    }

    private static Reservation reserve(Room room, Identity player, MatchRequest request) {
        room.seating().reserve(player.id(), request.spectator());
        return Reservation.in(room);
    }
}
