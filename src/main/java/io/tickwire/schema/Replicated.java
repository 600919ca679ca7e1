package io.tickwire.schema;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a component that clients receive. A component without it never leaves the server. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Replicated {
    /** Who gets this component, among those who see its entity. A singleton has no owner and no team. */
    To to() default To.EVERYONE;

    /** Audiences, from the widest to the narrowest. */
    enum To {
        /** Every player and spectator. */
        EVERYONE,
        /** The entity's owner and the players on its team. */
        TEAM,
        /** The player who owns the entity. */
        OWNER,
        /** The same as leaving the annotation out. */
        NOBODY
    }
}
