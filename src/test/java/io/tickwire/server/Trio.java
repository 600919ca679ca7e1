package io.tickwire.server;

import static io.tickwire.server.RoomRegistry.Access.PUBLIC;

import io.tickwire.game.Identity;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.room.Room;
import io.tickwire.testkit.TestServer;
import io.tickwire.testkit.VirtualNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Three virtual nodes, and ways to ask each of them. */
final class Trio {
    final TestServer server;

    Trio(RoomType... types) {
        server = TestServer.clustered(types);
        start(1000, types);
        start(1000, types);
    }

    static Identity player(String name) {
        return new Identity(name, name);
    }

    VirtualNode start(int maxRooms, RoomType... types) {
        return server.start(new VirtualNode.Plan(List.of(types), server.store(), maxRooms));
    }

    VirtualNode node(int index) {
        return server.nodes().get(index);
    }

    TestServer.Parts at(int index) {
        return node(index).parts();
    }

    Reservation match(int index, String name, MatchRequest request) {
        return at(index).matchmaker().match(player(name), request);
    }

    /** A permanent public room with this many seats promised. */
    Room open(int index, String type, int players) {
        RoomRegistry registry = at(index).registry();
        List<String> ids =
                IntStream.range(0, players).mapToObj(i -> "sitter" + i).toList();
        return registry.open(registry.type(type), Map.of(), PUBLIC, true, ids);
    }

    List<Integer> roomCounts() {
        return server.nodes().stream()
                .map(node -> node.parts().registry().all().size())
                .toList();
    }

    static <T> List<T> together(int count, IntFunction<T> work) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try {
            CyclicBarrier start = new CyclicBarrier(6);
            List<Callable<T>> tasks = IntStream.range(0, count)
                    .<Callable<T>>mapToObj(i -> () -> {
                        start.await();
                        return work.apply(i);
                    })
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> result : threads.invokeAll(tasks, 1, TimeUnit.MINUTES)) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }
}
