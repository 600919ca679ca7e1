package io.tickwire.client;

import java.util.List;
import java.util.Optional;

/**
 * One frame in a lockstep client's log.
 *
 * @param operations the inputs that changed, joins, leaves and so on, as text for people
 * @param checksum present once the frame is confirmed
 * @param lines what the game wrote with {@code world.log}
 */
public record LoggedFrame(long tick, List<String> operations, Optional<Integer> checksum, List<String> lines) {}
