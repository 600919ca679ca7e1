package io.tickwire.game;

import io.tickwire.schema.Outline;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Translation;
import io.tickwire.schema.Tree;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.WireException;
import io.tickwire.schema.WireType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Reads the records of one save as those of this build, and notes what is dropped on the way. */
final class SavedRecords {
    private final SavedTypes types;
    private final Map<Long, WireType.Struct> stored = new HashMap<>();

    /** Made at a type's first value, so that a change to a type of which the save has none cannot fail it. */
    private final Map<Long, Function<Object, List<Record>>> conversions = new HashMap<>();

    private final Set<String> dropped = new TreeSet<>();

    SavedRecords(Tree schema, SavedTypes types) {
        this.types = types;
        schema.list(Schema.Type::fromTree).forEach(type -> stored.put((long) type.id(), type.struct()));
    }

    /** The names of the types and fields whose values this build has no place for. */
    Set<String> dropped() {
        return dropped;
    }

    /** Reads up to a row's end, and keeps the records that can still stand there. */
    List<Record> readRow(Unpacker in, Predicate<Record> belongs) {
        Map<Class<?>, Record> row = new LinkedHashMap<>();
        while (!in.tryNil()) {
            for (Record value : read(in)) {
                String name = value.getClass().getSimpleName();
                if (!belongs.test(value)) {
                    dropped.add(name);
                } else if (row.put(value.getClass(), value) != null) {
                    throw new WireException("two saved records of one entity both become " + name);
                }
            }
        }
        return List.copyOf(row.values());
    }

    private List<Record> read(Unpacker in) {
        long id = in.integer();
        WireType.Struct struct = stored.get(id);
        if (struct == null) {
            throw new WireException("type id " + id + " is not in the save's schema");
        }
        Object wire;
        try {
            wire = struct.readFields(in);
        } catch (WireException e) {
            throw e.within(struct.name());
        }
        return conversions.computeIfAbsent(id, unused -> conversion(struct)).apply(wire);
    }

    private Function<Object, List<Record>> conversion(WireType.Struct struct) {
        SavedTypes.Version reader = types.readerOf(struct).orElse(null);
        if (reader == null) {
            dropped.add(struct.name());
            return wire -> List.of();
        }
        Outline outline = Outline.of(struct);
        dropped.addAll(outline.beyond(reader.outline()));
        List<String> added = reader.outline().beyond(outline);
        UnaryOperator<Object> translation =
                Translation.exact(struct, reader.codec().type().struct());
        return wire -> types.migrate(construct(reader, translation.apply(wire), added));
    }

    private static Record construct(SavedTypes.Version reader, Object wire, List<String> added) {
        try {
            return reader.codec().fromWire(wire);
        } catch (WireException e) {
            String hint = added.isEmpty() ? "" : "; the save lacks " + String.join(", ", added) + ", and zero stood in";
            throw new WireException(e.within(reader.name()).getMessage() + hint);
        }
    }
}
