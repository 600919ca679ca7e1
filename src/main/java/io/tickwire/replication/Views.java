package io.tickwire.replication;

import io.tickwire.ecs.ChangeSet;
import io.tickwire.ecs.Entity;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides what each viewer of a room gets. */
interface Views {
    /** The component types whose changes it must be told of, besides the replicated ones. */
    Set<Class<? extends Record>> watched();

    /** Gives each viewer that is not pending its changes, if it has any. */
    void update(ChangeSet changes, Collection<Viewer> viewers);

    /** Works out the view of a viewer that had no part in the last update. */
    void evaluate(Viewer viewer);

    /** Counts a viewer as holding all of its present view, and returns a key that is equal for equal views. */
    Object catchUp(Viewer viewer);

    /** The entities that a viewer holds, in id order. */
    List<Entity> entities(Viewer viewer);

    /** The value that a viewer holds of a replicated type, on one of its entities or the world. */
    @Nullable
    Record held(Viewer viewer, Entity entity, int type);

    /** The checksum of what a viewer holds, at a cost that follows what has changed since it was last asked for. */
    int checksum(Viewer viewer);

    /** Asked during a tick; the answer holds once that tick is flushed, even if the entity is then gone. */
    Predicate<Viewer> watchers(Entity entity, Collection<Viewer> viewers);

    /** Whether an entity was in a viewer's view at the last flush. */
    boolean sees(Viewer viewer, Entity entity);
}
