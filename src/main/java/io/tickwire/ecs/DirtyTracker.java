package io.tickwire.ecs;

import io.tickwire.Internal;
import java.util.Collection;
import java.util.Objects;

/** Finds the net changes to a store between flushes, at a cost that follows the writes and not the world's size. */
@Internal
public final class DirtyTracker {
    private final EntityStore store;
    private final int[] tracked;
    private final ChangeLog.Filter[] filters;
    private ChangeSet collecting;
    private ChangeSet flushed;

    /** Tracks the hierarchy and the given component types from now on. A store has at most one tracker. */
    public DirtyTracker(EntityStore store, Collection<Class<? extends Record>> types) {
        if (store.columns[Layout.LINKS].log != null) {
            throw new IllegalStateException("The store has a tracker already");
        }
        this.store = store;
        tracked = new int[1 + types.size()];
        filters = new ChangeLog.Filter[tracked.length];
        tracked[0] = Layout.LINKS;
        filters[0] = (id, before, after) -> Objects.equals(before, after) ? 0 : ComponentType.ALL_FIELDS;
        int next = 1;
        for (Class<? extends Record> type : types) {
            tracked[next] = store.layout.columnOf(type);
            filters[next] = componentFilter(store, store.layout.typeAt(tracked[next]));
            next++;
        }
        collecting = new ChangeSet(store.layout);
        flushed = new ChangeSet(store.layout);
        for (int column : tracked) {
            store.columns[column].log = collecting.logs[column];
        }
    }

    public ChangeSet flush() {
        ChangeSet result = collecting;
        collecting = flushed;
        flushed = result;
        for (int i = 0; i < tracked.length; i++) {
            int column = tracked[i];
            result.logs[column].merge(filters[i]);
            collecting.logs[column].clear();
            store.columns[column].log = collecting.logs[column];
        }
        return result;
    }

    private static ChangeLog.Filter componentFilter(EntityStore store, ComponentType type) {
        return (id, before, after) -> {
            if (after == null) {
                // A Delete says all there is to say about a destroyed entity.
                return id == 0 || store.exists(new Entity(id)) ? ComponentType.ALL_FIELDS : 0;
            }
            return before == null ? ComponentType.ALL_FIELDS : type.changedFields((Record) before, (Record) after);
        };
    }
}
