package io.tickwire.game;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import java.util.Optional;

/** Who an event is for. */
@Internal
public sealed interface Audience {
    record Everyone() implements Audience {}

    record OnePlayer(Entity player) implements Audience {}

    record OneTeam(int team) implements Audience {}

    record Watchers(Entity entity, Optional<Entity> except) implements Audience {}
}
