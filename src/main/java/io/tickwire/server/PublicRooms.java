package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.Topic;
import io.tickwire.game.RoomType;
import io.tickwire.room.Room;
import io.tickwire.room.RoomSetup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The list of all nodes' public rooms. */
@Internal
public final class PublicRooms {
    private static final Topic<Query, Stretch> LIST = new Topic<>("match-list", Query.class, Stretch.class);

    /** @param players with the seats that are only promised */
    public record Listing(
            String id, String type, int players, int maxPlayers, boolean locked, Map<String, String> properties) {}

    /** @param total of the whole list */
    public record Stretch(List<Listing> rooms, int total) {}

    record Query(Optional<String> type, Window window) {}

    private final RoomRegistry registry;
    private final Canvass canvass;

    PublicRooms(RoomRegistry registry, Canvass canvass) {
        this.registry = registry;
        this.canvass = canvass;
        registry.cluster().peers().answer(LIST, this::listHere);
    }

    /** A node that does not answer is left out. */
    Stretch list(Optional<String> type, Window window) {
        if (canvass.isAlone()) {
            return listHere(new Query(type, window));
        }
        Map<Node, Integer> counts = new LinkedHashMap<>();
        canvass.askAll(LIST, new Query(type, Window.NONE))
                .forEach(count -> counts.put(count.node(), count.body().total));
        List<Listing> rooms = window.gather(
                counts,
                (node, share) -> CompletableFuture.completedFuture(canvass.ask(node, LIST, new Query(type, share))
                        .map(Stretch::rooms)
                        .orElse(List.of())),
                Listing::id);
        return new Stretch(
                rooms, counts.values().stream().mapToInt(count -> count).sum());
    }

    private Stretch listHere(Query query) {
        Optional<RoomType> wanted = query.type.map(registry::type);
        List<Room> all = registry.all().stream()
                .filter(room -> room.setup().listed() && !room.seating().isClosed())
                .filter(room -> wanted.isEmpty() || room.setup().type() == wanted.get())
                .toList();
        return new Stretch(query.window.cut(all).map(PublicRooms::listing).toList(), all.size());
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
