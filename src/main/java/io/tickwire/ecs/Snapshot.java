package io.tickwire.ecs;

import io.tickwire.Internal;
import org.jspecify.annotations.Nullable;

/** A world as it was. It never changes, and may be read on any thread that it was safely handed to. */
@Internal
public final class Snapshot extends EntityView {
    /** Hears of a value that was replaced, perhaps by an equal one. Null stands for "absent". */
    public interface Difference {
        void visit(long id, @Nullable Object before, @Nullable Object after);
    }

    Snapshot(Layout layout, Column[] columns, long nextId) {
        super(layout, columns, nextId);
    }

    /** Visits the parents, with {@link Entity#WORLD} for none, that differ from an earlier or else an empty world's. */
    public void linksSince(@Nullable Snapshot earlier, Difference visitor) {
        since(earlier, Layout.LINKS, visitor);
    }

    /** The same for the components of one type. */
    public void componentsSince(@Nullable Snapshot earlier, Class<? extends Record> type, Difference visitor) {
        since(earlier, layout.columnOf(type), visitor);
    }

    private void since(@Nullable Snapshot earlier, int column, Difference visitor) {
        (earlier == null ? new Column() : earlier.columns[column]).compare(columns[column], visitor);
    }
}
