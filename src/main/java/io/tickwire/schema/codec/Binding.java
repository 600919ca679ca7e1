package io.tickwire.schema.codec;

import io.tickwire.schema.WireException;
import io.tickwire.schema.WireType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Ties a Java type to its wire type. */
interface Binding {
    WireType type();

    Object toWire(Object value);

    Object fromWire(Object wire);

    /** The value itself if it is already immutable throughout, or else an immutable copy. */
    default Object freeze(Object value) {
        return value;
    }

    static Object present(@Nullable Object value) {
        if (value == null) {
            throw new WireException("null is not a value; declare an Optional for what may be absent");
        }
        return value;
    }

    /** A value with nothing inside it. */
    record Leaf(WireType type, UnaryOperator<Object> out, UnaryOperator<Object> in) implements Binding {
        @Override
        public Object toWire(Object value) {
            return out.apply(value);
        }

        @Override
        public Object fromWire(Object wire) {
            return in.apply(wire);
        }
    }

    /** Refuses a number that has no count of steps as it comes in, since by the flush it would fail the whole room. */
    record OfStepped(WireType.Stepped type, boolean single) implements Binding {
        @Override
        public Object toWire(Object value) {
            return type.steps(((Number) value).doubleValue());
        }

        @Override
        public Object fromWire(Object wire) {
            double value = type.value((Long) wire);
            // Rounding to a float can carry the largest counts out of range.
            return single ? freeze((float) value) : freeze(value);
        }

        @Override
        public Object freeze(Object value) {
            type.steps(((Number) value).doubleValue());
            return value;
        }
    }

    record OfOptional(WireType type, Binding inner) implements Binding {
        @Override
        public Object toWire(Object value) {
            return ((Optional<?>) value).map(inner::toWire);
        }

        @Override
        public Object fromWire(Object wire) {
            return (wire instanceof Optional<?> optional ? optional : Optional.of(wire)).map(inner::fromWire);
        }

        @Override
        public Object freeze(Object value) {
            Optional<?> optional = (Optional<?>) value;
            Object frozen = optional.map(inner::freeze).orElse(null);
            return frozen == optional.orElse(null) ? value : Optional.ofNullable(frozen);
        }
    }

    record OfList(WireType type, Binding item) implements Binding {
        @Override
        public Object toWire(Object value) {
            return ((List<?>) value)
                    .stream().map(each -> item.toWire(present(each))).toList();
        }

        @Override
        public Object fromWire(Object wire) {
            return List.copyOf(((List<?>) wire).stream().map(item::fromWire).toList());
        }

        @Override
        public Object freeze(Object value) {
            List<?> list = (List<?>) value;
            List<Object> frozen = new ArrayList<>(list.size());
            boolean copied = false;
            for (Object each : list) {
                Object frozenItem = item.freeze(present(each));
                copied |= frozenItem != each;
                frozen.add(frozenItem);
            }
            // copyOf returns a list that is already immutable as it is.
            return List.copyOf(copied ? frozen : list);
        }
    }

    /** Maps are kept and sent in key order, so that equal maps iterate, encode and hash alike. */
    record OfMap(WireType type, Binding key, Binding item) implements Binding {
        @Override
        public Object toWire(Object value) {
            List<Object> wire = new ArrayList<>();
            sorted(value, item::toWire).forEach((each, itemWire) -> {
                wire.add(key.toWire(each));
                wire.add(itemWire);
            });
            return wire;
        }

        @Override
        public Object fromWire(Object wire) {
            List<Object> items = WireType.items(wire);
            Map<Object, Object> map = new TreeMap<>();
            for (int i = 0; i < items.size(); i += 2) {
                map.put(key.fromWire(items.get(i)), item.fromWire(items.get(i + 1)));
            }
            return Collections.unmodifiableMap(map);
        }

        @Override
        public Object freeze(Object value) {
            return Collections.unmodifiableMap(sorted(value, item::freeze));
        }

        private static Map<Object, Object> sorted(Object map, UnaryOperator<Object> convert) {
            Map<Object, Object> sorted = new TreeMap<>();
            ((Map<?, ?>) map).forEach((key, item) -> sorted.put(present(key), convert.apply(present(item))));
            return sorted;
        }
    }
}
