package io.tickwire.server.directory;

import io.tickwire.Internal;
import io.tickwire.cluster.Node;

/** A client's link that can send it on to another node. */
@Internal
public interface Redirectable {
    void redirect(Node owner);
}
