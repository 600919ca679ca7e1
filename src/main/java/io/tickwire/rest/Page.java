package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.server.matchmaking.PageRange;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One page of a list, counted from 0. */
@Internal
public record Page<T>(List<T> items, int page, int size, int total) {
    static final int DEFAULT_SIZE = 100;
    static final int MAX_SIZE = 1000;

    /** The page that a call's {@code page} and {@code size} ask for. */
    public record Query(int page, int size) {
        public static Query of(Call call) {
            return new Query((int) call.number("page", 0, 0, Integer.MAX_VALUE), (int)
                    call.number("size", DEFAULT_SIZE, 1, MAX_SIZE));
        }

        public PageRange window() {
            return new PageRange((long) page * size, size);
        }
    }

    public static <S, T> Page<T> of(Call call, List<S> all, Function<S, T> view) {
        Query wanted = Query.of(call);
        List<T> items = wanted.window().cut(all).map(view).toList();
        return new Page<>(items, wanted.page, wanted.size, all.size());
    }

    /** For a list that the store cuts itself, given how many to skip and the most to take. */
    public static <S, T> Page<T> of(
            Call call, BiFunction<Long, Integer, List<S>> fetch, long total, Function<S, T> view) {
        Query wanted = Query.of(call);
        List<T> items = fetch.apply(wanted.window().first(), wanted.size).stream()
                .map(view)
                .toList();
        return new Page<>(items, wanted.page, wanted.size, Math.toIntExact(total));
    }
}
