package io.tickwire.game;

import io.tickwire.schema.Replicated;

/** On the entity of everyone who plays. Give it to a bot to have it listed beside the people. */
@Replicated
public record Player(String name) {}
