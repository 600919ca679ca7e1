package io.tickwire.game;

import io.tickwire.schema.Replicated;

/**
 * The side of an entity and its descendants. An entity without one is on its owner's.
 *
 * @param id any number that the game chooses; equal ids are one team
 */
@Replicated
public record Team(int id) {}
