package io.tickwire.client.connection;

import io.tickwire.Internal;

/** What a room's parts count for its {@link Stats}. */
@Internal
public final class Counters {
    public long bytesReceived;
    public long resyncs;
    public long checksumFailures;
    public long reconnects;
    public long corrections;
}
