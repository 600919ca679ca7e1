package io.tickwire.game;

import io.tickwire.ecs.Entity;
import io.tickwire.schema.Replicated;

/**
 * Whose an entity and its descendants are. A player's entity owns itself.
 *
 * @param player the entity of a player or a bot
 */
@Replicated
public record Owner(Entity player) {}
