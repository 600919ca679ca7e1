package io.tickwire.schema;

import io.tickwire.Internal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Picks checked values out of what {@link Unpacker#tree} read. */
@Internal
public record Tree(Object value) {
    public Optional<Tree> find(String key) {
        Object found = as(Map.class, "a map").get(key);
        return found == null || found instanceof Optional ? Optional.empty() : Optional.of(new Tree(found));
    }

    public Tree get(String key) {
        return find(key).orElseThrow(() -> new WireException("\"" + key + "\" is missing"));
    }

    public <T> List<T> list(Function<Tree, T> reader) {
        List<?> items = as(List.class, "an array");
        return items.stream().map(item -> reader.apply(new Tree(item))).toList();
    }

    public <T> Map<String, T> map(Function<Tree, T> reader) {
        Map<?, ?> entries = as(Map.class, "a map");
        Map<String, T> result = new TreeMap<>();
        entries.forEach((key, item) -> result.put((String) key, reader.apply(new Tree(item))));
        return Collections.unmodifiableMap(result);
    }

    public long integer(long min, long max) {
        if (integer() < min || integer() > max) {
            throw new WireException(integer() + " is outside " + min + " to " + max);
        }
        return integer();
    }

    public String string() {
        return as(String.class, "a string");
    }

    public long integer() {
        return as(Long.class, "an integer");
    }

    public double number() {
        return as(Number.class, "a number").doubleValue();
    }

    private <T> T as(Class<T> type, String description) {
        if (!type.isInstance(value)) {
            throw new WireException("expected " + description);
        }
        return type.cast(value);
    }
}
