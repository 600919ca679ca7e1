package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;

/** Something that a room has been asked to do, as data, so that a checkpoint can hold it until it is done. */
sealed interface Request {
    /** The game names a player by their entity. */
    record Remove(Entity player, Reason reason) implements Request {}

    /** An admin or a client names them by their id, which a spectator has too. */
    record Unseat(String playerId, Reason reason) implements Request {}

    record Lock(boolean locked) implements Request {}

    record Close(Reason reason, boolean atOnce) implements Request {}
}
