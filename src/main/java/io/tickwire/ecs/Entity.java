package io.tickwire.ecs;

import io.tickwire.Internal;

/**
 * The name of a thing in one world. Ids rise from 1, with a large gap after a restore, stay below 2^53 and are never reused, so a stale reference
 * misses and never hits another entity.
 *
 * @param id the same on the server and on every client
 */
public record Entity(long id) implements Comparable<Entity> {
    /** The largest id, which JavaScript still holds exactly. */
    @Internal
    public static final long MAX_ID = (1L << 53) - 1;

    /** Carries the singleton components. No query finds it, and it cannot be destroyed or be part of a hierarchy. */
    public static final Entity WORLD = new Entity(0);

    /** Throws an {@link IllegalArgumentException} for an id out of range. Whether the entity exists is for a world to say. */
    public Entity {
        if (id < 0 || id > MAX_ID) {
            throw new IllegalArgumentException("An entity id is from 0 to 2^53 - 1, not " + id);
        }
    }

    @Override
    public int compareTo(Entity other) {
        return Long.compare(id, other.id);
    }

    @Override
    public String toString() {
        return "#" + id;
    }
}
