package io.tickwire.replication;

import io.tickwire.schema.Replicated;

/** How close a viewer stands to an entity. Each level includes those before it. */
enum Access {
    PUBLIC,
    TEAM,
    OWNER,

    /** Closer than any viewer stands. */
    NOBODY;

    static Access neededFor(Replicated.To audience) {
        return switch (audience) {
            case EVERYONE -> PUBLIC;
            case TEAM -> TEAM;
            case OWNER -> OWNER;
            case NOBODY -> NOBODY;
        };
    }

    static Access of(Viewer viewer, IndexedEntity node) {
        if (node.owner == viewer.player.id() && !viewer.isSpectator()) {
            return OWNER;
        }
        return node.team != IndexedEntity.NO_TEAM && node.team == viewer.lens.team ? TEAM : PUBLIC;
    }

    boolean covers(Access needed) {
        return ordinal() >= needed.ordinal();
    }
}
