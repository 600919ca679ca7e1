package io.tickwire.schema;

import io.tickwire.Internal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What tells one version of a record from another, whatever the order of its fields and enum constants.
 *
 * @param fields the kinds of each field by its path, such as {@code Bag.items.count}: "list record" or "i32"
 * @param constants each enum constant after the path of its field
 */
@Internal
public record Outline(Map<String, String> fields, Set<String> constants) {
    public static Outline of(WireType.Struct struct) {
        Outline outline = new Outline(new TreeMap<>(), new HashSet<>());
        struct.fields().forEach(field -> outline.add(struct.name() + "." + field.name(), field.type()));
        return outline;
    }

    /** Whether it has the very fields of the other, and at least its constants. */
    public boolean covers(Outline other) {
        return fields.equals(other.fields) && constants.containsAll(other.constants);
    }

    /** The paths of the fields that the other does not have. */
    public List<String> beyond(Outline other) {
        return fields.keySet().stream()
                .filter(path -> !other.fields.containsKey(path))
                .toList();
    }

    /** Whether a field has a {@link Precision}. */
    public boolean rounds() {
        return fields.values().stream().anyMatch(kinds -> kinds.endsWith("stepped"));
    }

    private void add(String path, WireType type) {
        fields.merge(path, type.kind(), (outer, inner) -> outer + " " + inner);
        if (type instanceof WireType.Struct struct) {
            struct.fields().forEach(field -> add(path + "." + field.name(), field.type()));
        } else if (type instanceof WireType.Repeated repeated) {
            repeated.pattern().forEach(item -> add(path, item));
        } else if (type instanceof WireType.Maybe maybe) {
            add(path, maybe.value());
        } else if (type instanceof WireType.Choice choice) {
            // The kinds so far keep a map's keys apart from its values.
            choice.constants().forEach(name -> constants.add(path + " " + fields.get(path) + " " + name));
        }
    }
}
