package io.tickwire.replication.replica;

import io.tickwire.Internal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checked changes of one message, in the order in which a replica applies them. Parent 0 is none. */
@Internal
public record Edits(List<Link> created, List<Value> values, List<Link> reparented, List<Removal> removed) {
    public record Link(long id, long parent) {}

    /** The type is a place in the schema's components. With no fields, the component is removed. */
    public record Value(long id, int type, @Nullable List<Object> fields) {}

    public record Removal(long id, boolean hidden) {}

    Edits() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}
