package io.tickwire.game;

import io.tickwire.Internal;

/**
 * On the entity of each person with a seat, beside the game's own input record. Server only.
 *
 * @param changedAt the last tick on which the input differed from the one before
 */
@Internal
public record InputState(long changedAt) {}
