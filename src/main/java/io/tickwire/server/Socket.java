package io.tickwire.server;

import io.tickwire.Internal;

/** What a transport gives the STOMP state machine. Any thread may call any method, and none may block or throw. */
@Internal
public interface Socket {
    /** Queues bytes as one binary message. The array is never changed afterwards. */
    void send(byte[] frame);

    /** How many messages are queued or being written. */
    int backlog();

    /** Closes once the queue has drained. */
    void close();

    /** Closes now, and drops the queue. */
    void abort();
}
