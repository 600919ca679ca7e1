package io.tickwire.server;

import java.time.Instant;

/**
 * What a room has {@link World#publish published}. An {@code @EventListener} for {@code Published<MyRecord>} gets it on one
 * node, after the save that holds it. If a listener throws, or the node dies, all listeners get it again.
 *
 * @param id the same each time that it comes, and never that of another
 * @param roomId of the room, which may have closed
 * @param at when it was saved
 * @param value the record
 */
public record Published<T extends Record>(String id, String roomId, Instant at, T value) {}
