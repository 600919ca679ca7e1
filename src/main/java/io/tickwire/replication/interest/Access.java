package io.tickwire.replication.interest;

import io.tickwire.Internal;
import io.tickwire.schema.Replicated;

/** How close a viewer stands to an entity. Each level includes those before it. */
@Internal
public enum Access {
    PUBLIC,
    TEAM,
    OWNER,

    /** Closer than any viewer stands. */
    NOBODY;

    public static Access neededFor(Replicated.To audience) {
        return switch (audience) {
            case EVERYONE -> PUBLIC;
            case TEAM -> TEAM;
            case OWNER -> OWNER;
            case NOBODY -> NOBODY;
        };
    }

    public boolean covers(Access needed) {
        return ordinal() >= needed.ordinal();
    }
}
