package io.tickwire.game;

/** The event that an idle player gets before being removed. */
public record AfkWarning(int secondsLeft) {}
