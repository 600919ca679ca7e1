package io.tickwire.admin;

import static io.tickwire.admin.NextTick.await;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.cluster.Peers;
import io.tickwire.cluster.Topic;
import io.tickwire.rest.Page;
import io.tickwire.room.Room;
import io.tickwire.room.RoomStatus;
import io.tickwire.server.RoomRegistry;
import io.tickwire.server.RoomSyncService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Describes this node's rooms, and asks the other nodes about theirs. */
final class RoomDirectory {
    /** In these questions, {@code url} stands in for the address of a node that does not know its own. */
    record Range(@Nullable String type, int first, int count, String url) {}

    record Slice(int total, List<Bodies.Summary> items) {}

    record Lookup(String roomId, String url) {}

    private static final Topic<Range, Slice> LIST = new Topic<>("admin-list", Range.class, Slice.class);
    private static final Topic<Lookup, Bodies.Summary> DESCRIBE =
            new Topic<>("admin-describe", Lookup.class, Bodies.Summary.class);

    /** Short, since a node that has died stays listed until its lease ends. */
    static final Duration ROLL_CALL = Duration.ofSeconds(1);

    private static final Duration PATIENCE = Duration.ofSeconds(6);

    private final RoomRegistry registry;
    private final RoomSyncService sync;
    private final Cluster cluster;

    RoomDirectory(RoomRegistry registry, RoomSyncService sync) {
        this.registry = registry;
        this.sync = sync;
        cluster = registry.cluster();
        cluster.peers().answer(LIST, this::slice);
        cluster.peers().answer(DESCRIBE, lookup -> {
            Room room = registry.get(lookup.roomId);
            return summary(room, await(room, room.control().details()).status(), lookup.url);
        });
    }

    Bodies.Summary summary(Room room, RoomStatus status, String url) {
        return summary(cluster.self(), room, status, url);
    }

    /** A node's room after its next tick. */
    Bodies.Summary describe(Node node, String roomId, String url) {
        return Peers.await(cluster.peers().ask(node, DESCRIBE, new Lookup(roomId, url), PATIENCE));
    }

    /** Has each node count its rooms, and then fetches only those on the page, so no message is larger than a page. */
    Bodies.RoomPage page(List<Node> nodes, Optional<String> type, Page.Wanted wanted, String url) {
        Map<Node, CompletableFuture<Optional<Slice>>> counts = new LinkedHashMap<>();
        nodes.forEach(node -> counts.put(node, ask(node, new Range(type.orElse(null), 0, 0, url), ROLL_CALL)));
        Map<Node, CompletableFuture<Optional<Slice>>> slices = new LinkedHashMap<>();
        int total = 0;
        for (Map.Entry<Node, CompletableFuture<Optional<Slice>>> count : counts.entrySet()) {
            int rooms = count.getValue().join().map(Slice::total).orElse(0);
            long first = Math.max(0, wanted.first() - total);
            long end = Math.min(rooms, wanted.first() + wanted.size() - total);
            Range range = new Range(type.orElse(null), (int) first, (int) (end - first), url);
            slices.put(count.getKey(), first < end ? ask(count.getKey(), range, PATIENCE) : count.getValue());
            total += rooms;
        }
        // A room that moves meanwhile may be in two slices.
        Map<String, Bodies.Summary> items = new LinkedHashMap<>();
        List<String> silent = new ArrayList<>();
        slices.forEach((node, slice) -> slice.join()
                .ifPresentOrElse(
                        found -> found.items.forEach(room -> items.putIfAbsent(room.id(), room)),
                        () -> silent.add(node.id())));
        return new Bodies.RoomPage(
                List.copyOf(items.values()), wanted.page(), wanted.size(), total, silent.isEmpty() ? null : silent);
    }

    private CompletableFuture<Optional<Slice>> ask(Node node, Range range, Duration patience) {
        return cluster.peers().ask(node, LIST, range, patience).handle((slice, silence) -> Optional.ofNullable(slice));
    }

    private Slice slice(Range range) {
        Node self = cluster.self();
        List<Room> rooms = registry.all().stream()
                .filter(room -> range.type == null
                        || range.type.equals(room.setup().type().name()))
                .toList();
        return new Slice(
                rooms.size(),
                rooms.stream()
                        .skip(range.first)
                        .limit(range.count)
                        .map(room -> summary(self, room, room.status(), range.url))
                        .toList());
    }

    private Bodies.Summary summary(Node self, Room room, RoomStatus status, String url) {
        return Bodies.Summary.of(
                room,
                status,
                sync.tickTime(room),
                self.id(),
                self.address().gameUrl().orElse(url));
    }
}
