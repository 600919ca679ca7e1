package io.tickwire.client;

import io.tickwire.game.RoomType;
import io.tickwire.netcode.Rollback;

/**
 * The game that a lockstep client runs, and how far it runs ahead. It shows its own input without a stall while the
 * input delay and the window together cover the round trip and a few frames more.
 *
 * @param game this client's build of the room's type
 * @param inputDelay frames from an input until it shows, from 0 to 30; each is one less to roll back
 * @param window the most frames that are predicted, from 0 to 60; with 0 only confirmed frames show
 */
public record LockstepSettings(RoomType game, int inputDelay, int window) {
    public LockstepSettings {
        if (!game.rules().lockstep()) {
            throw new IllegalArgumentException(game.name() + " is not a lockstep room type");
        }
        Rollback.checkSettings(inputDelay, window);
    }

    /** No input delay, and a window of 8. */
    public static LockstepSettings of(RoomType game) {
        return new LockstepSettings(game, 0, Rollback.DEFAULT_WINDOW);
    }
}
