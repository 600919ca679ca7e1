package io.tickwire.ecs;

/** A world as it was. It never changes, and may be read on any thread that it was safely handed to. */
public final class Snapshot extends EntityView {
    Snapshot(Layout layout, Column[] columns, long nextId) {
        super(layout, columns, nextId);
    }
}
