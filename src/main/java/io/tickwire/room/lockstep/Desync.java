package io.tickwire.room.lockstep;

import io.tickwire.Internal;
import java.util.List;
import java.util.Optional;

/**
 * The first frame on which a lockstep client's world differed from the server's.
 *
 * @param note why the differences may not be all
 */
@Internal
public record Desync(
        String playerId,
        String name,
        long tick,
        List<Difference> differences,
        List<String> serverLines,
        List<String> clientLines,
        Optional<String> note) {
    /** What is no component, such as the dice or a parent, has a name in brackets. The field is empty for a whole. */
    public record Difference(long entity, String component, String field, String server, String client) {}
}
