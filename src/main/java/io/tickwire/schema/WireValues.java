package io.tickwire.schema;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.schema.WireType.Choice;
import io.tickwire.schema.WireType.Field;
import io.tickwire.schema.WireType.Maybe;
import io.tickwire.schema.WireType.Repeated;
import io.tickwire.schema.WireType.Stepped;
import io.tickwire.schema.WireType.Struct;
import io.tickwire.schema.WireType.Whole;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks inside wire values with the help of their type. */
@Internal
public final class WireValues {
    private WireValues() {}

    /** The value as people read it, ready for JSON: named fields, enum names, numbers in place of steps. */
    public static @Nullable Object readable(WireType type, Object value) {
        if (type instanceof Struct struct) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (Field field : struct.fields()) {
                fields.put(
                        field.name(),
                        readable(field.type(), WireType.items(value).get(fields.size())));
            }
            return fields;
        } else if (type instanceof Repeated repeated) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : WireType.items(value)) {
                items.add(readable(repeated.typeAt(items.size()), item));
            }
            return repeated.isMap() ? pairs(items) : items;
        } else if (type instanceof Maybe maybe) {
            Optional<?> optional = (Optional<?>) value;
            return optional.isPresent() ? readable(maybe.value(), optional.get()) : null;
        } else if (type instanceof Choice choice) {
            return choice.constants().get(((Long) value).intValue());
        }
        return type instanceof Stepped stepped ? stepped.value((Long) value) : value;
    }

    /** Finds every entity reference in the value, at any depth. */
    public static void forEachEntity(WireType type, Object value, Consumer<Entity> action) {
        if (type == Whole.ENTITY) {
            action.accept(new Entity((Long) value));
        } else if (type instanceof Maybe maybe) {
            ((Optional<?>) value).ifPresent(present -> forEachEntity(maybe.value(), present, action));
        } else if (type instanceof Struct struct) {
            for (int i = 0; i < struct.fields().size(); i++) {
                forEachEntity(
                        struct.fields().get(i).type(), WireType.items(value).get(i), action);
            }
        } else if (type instanceof Repeated repeated) {
            List<Object> items = WireType.items(value);
            for (int i = 0; i < items.size(); i++) {
                forEachEntity(repeated.typeAt(i), items.get(i), action);
            }
        }
    }

    private static Map<String, @Nullable Object> pairs(List<@Nullable Object> items) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
            map.put(String.valueOf(items.get(i)), items.get(i + 1));
        }
        return map;
    }
}
