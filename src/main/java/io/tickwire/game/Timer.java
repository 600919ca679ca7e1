package io.tickwire.game;

/**
 * A handle for {@link World#cancel cancelling} a timer. It can be kept in a component.
 *
 * @param id never reused within a room
 */
public record Timer(long id) {}
