package io.tickwire.game;

import io.tickwire.schema.Replicated;

/**
 * On the entity of everyone who plays. Give it to a bot to have it listed beside the people.
 *
 * @param name chosen by the player, so treat it as untrusted text
 */
@Replicated
public record Player(String name) {}
