package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.server.matchmaking.PageRange;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Function;
import org.springframework.core.ResolvableType;

/** One page of a list, counted from 0. */
@Internal
public record Page<T>(List<T> items, int page, int size, int total) {
    static final int DEFAULT_SIZE = 100;
    static final int MAX_SIZE = 1000;

    /** The page that a call's {@code page} and {@code size} ask for. */
    public record Wanted(int page, int size) {
        public static Wanted by(Call call) {
            return new Wanted(
                    number(call, "page", 0, 0, Integer.MAX_VALUE), number(call, "size", DEFAULT_SIZE, 1, MAX_SIZE));
        }

        public PageRange window() {
            return new PageRange((long) page * size, size);
        }
    }

    public static <S, T> Page<T> of(Call call, List<S> all, Function<S, T> view) {
        Wanted wanted = Wanted.by(call);
        List<T> items = wanted.window().cut(all).map(view).toList();
        return new Page<>(items, wanted.page, wanted.size, all.size());
    }

    public static Type typeOf(Class<?> item) {
        return ResolvableType.forClassWithGenerics(Page.class, item).getType();
    }

    private static int number(Call call, String name, int usual, int min, int max) {
        String text = call.query(name).orElse(Integer.toString(usual));
        long value = text.matches("\\d{1,10}") ? Long.parseLong(text) : -1;
        if (value < min || value > max) {
            throw new Refusal(
                    Code.INVALID,
                    name + " must be a whole number from " + min + " to " + max + ", not " + Json.quoted(text));
        }
        return (int) value;
    }
}
