package io.tickwire.schema.evolution;

import io.tickwire.Internal;
import io.tickwire.schema.Default;
import io.tickwire.schema.WireType;
import io.tickwire.schema.WireType.Choice;
import io.tickwire.schema.WireType.Field;
import io.tickwire.schema.WireType.Maybe;
import io.tickwire.schema.WireType.Repeated;
import io.tickwire.schema.WireType.Scalar;
import io.tickwire.schema.WireType.Struct;
import io.tickwire.schema.WireValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Carries saved wire values into this build's idea of their type, and names whatever would not arrive whole. Unlike a
 * {@link Translation}, it heeds only the target's former names, so a build never guesses at what a later one saved.
 */
@Internal
public final class LosslessTranslation {
    /** Of several targets for one saved type, the one that it fits best comes first. */
    public static final Comparator<LosslessTranslation> BY_FIT = Comparator.<LosslessTranslation>comparingInt(
                    each -> each.unplacedFields)
            .thenComparingInt(each -> each.obstacles)
            .thenComparing(each -> each.reshaped)
            .thenComparing(each -> each.renamed);

    private interface Step {
        Object apply(Object value, List<String> problems);
    }

    private final Set<String> droppable;
    private final boolean fillsZeros;
    private final List<String> dropped = new ArrayList<>();
    private final List<String> zeroed = new ArrayList<>();
    private final Step root;
    private int unplacedFields;
    private int obstacles;
    private int addedConstants;
    private boolean reshaped;
    private boolean renamed;

    /**
     * @param droppable the fields that may be left behind, each as {@code Record.field}
     * @param fillsZeros whether a field that the save lacks may be zero, if it has no {@link Default}
     */
    public LosslessTranslation(Struct from, Struct to, Set<String> droppable, boolean fillsZeros) {
        this.droppable = droppable;
        this.fillsZeros = fillsZeros;
        renamed = !from.name().equals(to.name());
        root = struct(to.name(), from, to);
    }

    /** The result is of use only if this adds no problem. */
    public Object apply(Object value, List<String> problems) {
        return root.apply(value, problems);
    }

    /** Whether the target has the very same fields, in any order, and at least the same constants. */
    public boolean isVerbatim() {
        return unplacedFields == 0 && obstacles == 0 && !reshaped && !renamed;
    }

    public int addedConstants() {
        return addedConstants;
    }

    /** The paths of the fields that it leaves behind, as it may. */
    public List<String> dropped() {
        return dropped;
    }

    /** The paths of the fields that it fills with zero. */
    public List<String> zeroed() {
        return zeroed;
    }

    private Step step(String path, WireType from, WireType to) {
        if (from instanceof Struct source && to instanceof Struct target) {
            return struct(path, source, target);
        } else if (from instanceof Choice source && to instanceof Choice target) {
            return choice(path, source, target);
        } else if (from instanceof Maybe source && to instanceof Maybe target) {
            Step inner = step(path, source.value(), target.value());
            return (value, problems) -> ((Optional<?>) value).map(present -> inner.apply(present, problems));
        } else if (from instanceof Repeated source
                && to instanceof Repeated target
                && source.isMap() == target.isMap()) {
            return repeated(path, source, target);
        } else if (from.equals(to)) {
            return (value, problems) -> value;
        }
        reshaped = true;
        if (Translation.widens(from, to)) {
            return (value, problems) -> value;
        } else if (from == Scalar.F32 && to == Scalar.F64) {
            return (value, problems) -> ((Float) value).doubleValue();
        }
        return obstacle(
                path + ": its type has changed: " + from.kind() + " cannot be read as " + to.kind()
                        + ". Keep a copy of the record as it was, and add .migrate(Old.class, New.class, old -> ...) to the room type");
    }

    private Step obstacle(String problem) {
        obstacles++;
        return (value, problems) -> {
            problems.add(problem);
            return value;
        };
    }

    private Step struct(String path, Struct from, Struct to) {
        List<Field> unplaced = new ArrayList<>(from.fields());
        List<String> added = new ArrayList<>();
        List<Step> pickers = new ArrayList<>();
        for (Field field : to.fields()) {
            int index = from.indexOf(field);
            if (index < 0) {
                added.add(field.name());
                pickers.add(added(path + "." + field.name(), field));
            } else {
                Field source = from.fields().get(index);
                unplaced.remove(source);
                renamed |= !source.name().equals(field.name());
                Step inner = step(path + "." + field.name(), source.type(), field.type());
                pickers.add(
                        (values, problems) -> inner.apply(WireType.items(values).get(index), problems));
            }
        }
        unplacedFields += unplaced.size();
        List<String> losses = new ArrayList<>();
        for (Field field : unplaced) {
            if (Stream.concat(Stream.of(from.name(), to.name()), to.was().stream())
                    .anyMatch(owner -> droppable.contains(owner + "." + field.name()))) {
                dropped.add(path + "." + field.name());
            } else {
                losses.add(loss(path, to.name(), field.name(), added));
            }
        }
        return (values, problems) -> {
            problems.addAll(losses);
            return pickers.stream().map(pick -> pick.apply(values, problems)).toList();
        };
    }

    private static String loss(String path, String owner, String field, List<String> added) {
        String rename = added.isEmpty()
                ? ""
                : "If it was renamed, add @Was(\"" + field + "\") to " + owner + "." + String.join(" or ", added)
                        + ". ";
        return path + "." + field + " would be lost. " + rename + "To discard it, add .dropped(\"" + owner + "." + field
                + "\") to the room type";
    }

    private Step added(String path, Field field) {
        reshaped = true;
        if (!fillsZeros && field.initial().isEmpty()) {
            return obstacle(
                    path + " is not in the save, but the migration needs it. Add @Default(\"...\") to that field"
                            + " of the old record, or add a migration for the saved version");
        }
        Object value = initial(path, field);
        return (values, problems) -> value;
    }

    private Object initial(String path, Field field) {
        if (field.initial().isPresent()) {
            return field.initial().get();
        } else if (field.type() instanceof Struct struct) {
            return struct.fields().stream()
                    .map(inner -> initial(path + "." + inner.name(), inner))
                    .toList();
        }
        zeroed.add(path);
        return field.type().zero();
    }

    private Step choice(String path, Choice from, Choice to) {
        List<Step> byIndex = new ArrayList<>();
        for (String name : from.constants()) {
            long index = to.constants().indexOf(to.was().getOrDefault(name, name));
            renamed |= to.was().containsKey(name);
            byIndex.add(
                    index >= 0
                            ? (value, problems) -> index
                            : obstacle(path + ": the enum has no constant " + name + ". Add @Was(\"" + name
                                    + "\") to the constant that takes its place"));
        }
        addedConstants += to.constants().size() - from.constants().size();
        return (value, problems) -> byIndex.get(((Long) value).intValue()).apply(value, problems);
    }

    private Step repeated(String path, Repeated from, Repeated to) {
        List<Step> pattern = IntStream.range(0, from.pattern().size())
                .mapToObj(i -> step(path, from.typeAt(i), to.typeAt(i)))
                .toList();
        return (values, problems) -> {
            int before = problems.size();
            List<Object> result = new ArrayList<>();
            for (Object item : WireType.items(values)) {
                result.add(pattern.get(result.size() % pattern.size()).apply(item, problems));
            }
            if (problems.size() == before && to.isMap() && to.typeAt(0) instanceof Choice keys) {
                checkKeys(path, keys, result, problems);
            }
            return result;
        };
    }

    private static void checkKeys(String path, Choice keys, List<Object> map, List<String> problems) {
        Set<Object> seen = new HashSet<>();
        for (int i = 0; i < map.size(); i += 2) {
            if (!seen.add(map.get(i))) {
                problems.add(path + ": two saved keys both become " + WireValues.readable(keys, map.get(i))
                        + ". Merge their values with .migrate(Old.class, New.class, old -> ...)");
            }
        }
    }
}
