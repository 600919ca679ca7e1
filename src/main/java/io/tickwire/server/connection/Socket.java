package io.tickwire.server.connection;

import io.tickwire.Internal;
import io.tickwire.protocol.stomp.StompFrame;

/** What a transport gives the STOMP state machine. Any thread may call any method, and none may block or throw. */
@Internal
public interface Socket {
    /**
     * A longer frame goes as several WebSocket messages. A browser shows nothing of a message until it has it all, so on a
     * slow link a long one would look like a silent server.
     */
    int MAX_MESSAGE_BYTES = 16 * 1024;

    /** Queues one frame. The array is never changed afterwards. */
    void send(byte[] frame);

    /** Queues one frame made of these arrays, which others may share. It may wait for {@link #flush}. */
    default void stage(byte[]... parts) {
        send(StompFrame.join(parts));
    }

    /** Starts writing what was staged. A tick stages for all its clients first, so one wake-up can serve them all. */
    default void flush() {}

    /** How many frames are queued or being written. */
    int backlog();

    /** Rises as the network takes bytes, which shows progress while the {@link #backlog} stays the same. */
    default long bytesWritten() {
        return 0;
    }

    /** Closes once the queue has drained. */
    void close();

    /** Closes now, and drops the queue. */
    void abort();
}
