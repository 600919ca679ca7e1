package io.tickwire.game;

import io.tickwire.ecs.Entity;
import io.tickwire.schema.Replicated;

/** Whose an entity and its descendants are. A player's entity owns itself. */
@Replicated
public record Owner(Entity player) {}
