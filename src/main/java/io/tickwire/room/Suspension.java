package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.context.RoomCapture;
import java.util.List;
import java.util.Optional;

/**
 * What is left of a room that has stopped here to go on elsewhere.
 *
 * @param checkpoint encodes its exact last state, on any thread; empty if its type keeps nothing
 * @param links all that are open, those whose join still waited included. None has been told anything
 */
@Internal
public record Suspension(Optional<RoomCapture> checkpoint, List<ClientLink> links) {}
