package io.tickwire.netcode;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;

record PredictedTick(EntityView world, Entity player, Entity entity, double dt, long tick) implements TickContext {}
