package io.tickwire.client;

/** Running totals of a {@link JoinedRoom}, over all its connections. A live view, for the thread that polls. */
public final class Stats {
    long bytesReceived;
    long resyncs;
    long checksumFailures;
    long reconnects;
    long corrections;

    Stats() {}

    /** With STOMP's framing and without the transport's. */
    public long bytesReceived() {
        return bytesReceived;
    }

    /** How often the client has asked for a FullState. */
    public long resyncs() {
        return resyncs;
    }

    /** How many of those were because a checksum did not match. */
    public long checksumFailures() {
        return checksumFailures;
    }

    /** How many ticks the server ended otherwise than was predicted. */
    public long corrections() {
        return corrections;
    }

    /** How often it has resumed on a new connection. */
    public long reconnects() {
        return reconnects;
    }
}
