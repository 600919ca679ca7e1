package io.tickwire.netcode;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;

/** What a predicting function knows of the tick that it computes. Do not keep it. */
public sealed interface TickContext permits PredictedTick {
    /** The replica; for a predicted spawn, with the predicted values in place. */
    EntityView world();

    /** This client's player. */
    Entity player();

    /** The one that is stepped; for a spawner, the player. */
    Entity entity();

    /** The length of a tick in seconds. */
    double dt();

    /** The server's tick that is being predicted. */
    long tick();
}
