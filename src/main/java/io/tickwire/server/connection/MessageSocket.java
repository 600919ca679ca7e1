package io.tickwire.server.connection;

import io.tickwire.Internal;
import java.util.List;

/** A socket that carries a room's messages as they are, with no MESSAGE frame around them. */
@Internal
public interface MessageSocket extends Socket {
    /** Like {@link #stage}, and in order with it. The list is the caller's again afterwards. */
    void stageMessages(List<byte[]> messages);
}
