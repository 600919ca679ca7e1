package io.tickwire.game;

/**
 * The event that an idle player gets before being removed.
 *
 * @param secondsLeft until they are removed, unless they act; rounded down
 */
public record AfkWarning(int secondsLeft) {}
