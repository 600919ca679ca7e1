package io.tickwire.ecs;

import io.tickwire.Internal;

/** One net difference between a world at two flushes. A parent of {@link Entity#WORLD} means none. */
@Internal
public sealed interface Change {
    Entity entity();

    record Create(Entity entity, Entity parent) implements Change {}

    record Delete(Entity entity) implements Change {}

    record Reparent(Entity entity, Entity parent) implements Change {}

    record Add(Entity entity, Record value) implements Change {}

    record Update(Entity entity, Record before, Record after) implements Change {}

    record Remove(Entity entity, Record before) implements Change {}
}
