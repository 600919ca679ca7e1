package io.tickwire.server.matchmaking;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The part of a list that is on one page. */
@Internal
public record PageRange(long first, int size) {
    /** For asking only how long a list is. */
    public static final PageRange NONE = new PageRange(0, 0);

    public <T> Stream<T> cut(List<T> all) {
        return all.stream().skip(first).limit(size);
    }

    /**
     * This part of the nodes' rooms, laid end to end. Each node is asked for its share alone, so no more than a page
     * travels. A room that moves meanwhile may be in two shares, and is listed once.
     *
     * @param counts how many rooms each node has, in the order of the list
     */
    public <T> List<T> gather(
            Map<Node, Integer> counts,
            BiFunction<Node, PageRange, CompletableFuture<List<T>>> fetch,
            Function<T, String> id) {
        List<CompletableFuture<List<T>>> shares = new ArrayList<>();
        long before = 0;
        for (Map.Entry<Node, Integer> count : counts.entrySet()) {
            long from = Math.max(0, first - before);
            long end = Math.min(count.getValue(), first + size - before);
            if (from < end) {
                shares.add(fetch.apply(count.getKey(), new PageRange(from, (int) (end - from))));
            }
            before += count.getValue();
        }
        Map<String, T> rooms = new LinkedHashMap<>();
        shares.forEach(share -> share.join().forEach(room -> rooms.putIfAbsent(id.apply(room), room)));
        return List.copyOf(rooms.values());
    }
}
