package io.tickwire.netcode;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;

/**
 * What a predicted rule may look at.
 *
 * @param world the replica; for a predicted spawn, with the predicted values in place
 * @param entity the one that is stepped; for a spawner, the player
 * @param dt the length of a tick in seconds
 * @param tick the server's tick that is being predicted
 */
public record TickContext(EntityView world, Entity entity, double dt, long tick) {}
