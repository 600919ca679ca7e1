package io.tickwire.ecs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The untyped part of a query: which ids are in all of some columns and in none of others. */
final class Selection {
    private final EntityView view;
    private final Column[] required;
    private final Column[] excluded;

    Selection(EntityView view, Column... required) {
        this(view, required, new Column[0]);
    }

    private Selection(EntityView view, Column[] required, Column[] excluded) {
        this.view = view;
        this.required = required;
        this.excluded = excluded;
    }

    Selection with(Class<?> type) {
        return new Selection(view, append(required, view.column(type)), excluded);
    }

    Selection without(Class<?> type) {
        return new Selection(view, required, append(excluded, view.column(type)));
    }

    /** Entities from this id on are spawned after the iteration began, and are not part of it. */
    long end() {
        return view.nextId;
    }

    /** The lowest matching id above {@code id}. It looks at the columns afresh, so they may change between calls. */
    long next(long id) {
        Column smallest = required[0];
        for (int i = 1; i < required.length; i++) {
            smallest = required[i].size() < smallest.size() ? required[i] : smallest;
        }
        long candidate = smallest.next(id);
        while (candidate != Column.END && !matches(candidate, smallest)) {
            candidate = smallest.next(candidate);
        }
        return candidate;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Query's type parameters mirror `required`.
    <T> T value(int position, long id) {
        return (T) Objects.requireNonNull(required[position].get(id));
    }

    List<Entity> entities() {
        List<Entity> entities = new ArrayList<>();
        for (long id = next(0); id != Column.END; id = next(id)) {
            entities.add(new Entity(id));
        }
        return entities;
    }

    private boolean matches(long id, Column known) {
        for (Column column : required) {
            if (column != known && column.get(id) == null) {
                return false;
            }
        }
        for (Column column : excluded) {
            if (column.get(id) != null) {
                return false;
            }
        }
        return true;
    }

    private static Column[] append(Column[] columns, Column column) {
        Column[] longer = Arrays.copyOf(columns, columns.length + 1);
        longer[columns.length] = column;
        return longer;
    }
}
