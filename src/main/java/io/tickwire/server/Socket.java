package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.protocol.StompFrame;

/** What a transport gives the STOMP state machine. Any thread may call any method, and none may block or throw. */
@Internal
public interface Socket {
    /** Queues bytes as one binary message. The array is never changed afterwards. */
    void send(byte[] frame);

    /** Queues one binary message made of these arrays, which others may share. It may wait for {@link #flush}. */
    default void stage(byte[]... parts) {
        send(StompFrame.join(parts));
    }

    /** Starts writing what was staged. A tick stages for all its clients first, so one wake-up can serve them all. */
    default void flush() {}

    /** How many messages are queued or being written. */
    int backlog();

    /** Closes once the queue has drained. */
    void close();

    /** Closes now, and drops the queue. */
    void abort();
}
