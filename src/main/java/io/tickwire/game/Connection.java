package io.tickwire.game;

import io.tickwire.schema.Replicated;

/**
 * On the entity of each person with a seat, and so not on a bot's. The room sets it.
 *
 * @param connected false while the seat is held for someone whose connection dropped
 */
@Replicated
public record Connection(boolean connected) {}
