package io.tickwire.client;

/** What a room's parts count for its {@link Stats}. */
final class Counters {
    long bytesReceived;
    long resyncs;
    long checksumFailures;
    long reconnects;
    long corrections;
}
