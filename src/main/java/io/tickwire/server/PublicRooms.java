package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.Topic;
import io.tickwire.game.RoomType;
import io.tickwire.room.Room;
import io.tickwire.room.RoomSetup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The list of all nodes' public rooms. The nodes are counted first, so that no more than a page travels. */
@Internal
public final class PublicRooms {
    private static final Topic<Query, Stretch> LIST = new Topic<>("match-list", Query.class, Stretch.class);

    /** @param players with the seats that are only promised */
    public record Listing(
            String id, String type, int players, int maxPlayers, boolean locked, Map<String, String> properties) {}

    /** @param total of the whole list */
    public record Stretch(List<Listing> rooms, int total) {}

    record Query(Optional<String> type, long skip, int limit) {}

    private final RoomRegistry registry;
    private final Canvass canvass;

    PublicRooms(RoomRegistry registry, Canvass canvass) {
        this.registry = registry;
        this.canvass = canvass;
        registry.cluster().peers().answer(LIST, this::listHere);
    }

    /** A node that does not answer is left out. */
    Stretch list(Optional<String> type, long skip, int limit) {
        if (canvass.isAlone()) {
            return listHere(new Query(type, skip, limit));
        }
        List<Listing> rooms = new ArrayList<>();
        int total = 0;
        for (Canvass.Answer<Stretch> count : canvass.askAll(LIST, new Query(type, 0, 0))) {
            long from = Math.max(0, skip - total);
            if (from < count.body().total && rooms.size() < limit) {
                canvass.ask(count.node(), LIST, new Query(type, from, limit - rooms.size()))
                        .ifPresent(stretch -> rooms.addAll(stretch.rooms));
            }
            total += count.body().total;
        }
        return new Stretch(rooms, total);
    }

    private Stretch listHere(Query query) {
        Optional<RoomType> wanted = query.type.map(registry::type);
        List<Room> all = registry.all().stream()
                .filter(room -> room.setup().listed() && !room.seating().isClosed())
                .filter(room -> wanted.isEmpty() || room.setup().type() == wanted.get())
                .toList();
        return new Stretch(
                all.stream()
                        .skip(query.skip)
                        .limit(query.limit)
                        .map(PublicRooms::listing)
                        .toList(),
                all.size());
    }

    private static Listing listing(Room room) {
        RoomSetup setup = room.setup();
        return new Listing(
                setup.id(),
                setup.type().name(),
                room.seating().players(),
                setup.type().rules().admission().maxPlayers(),
                room.seating().isLocked(),
                setup.properties());
    }
}
