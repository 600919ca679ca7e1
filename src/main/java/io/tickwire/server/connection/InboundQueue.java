package io.tickwire.server.connection;

import io.tickwire.Internal;
import io.tickwire.schema.WireException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/**
 * Keeps a join off an event loop, since until it has joined a connection may block, in the authenticator or the store.
 * Calls take effect in order, on another thread while they may block. All of them come from the one thread of
 * {@code loop}. A servlet container needs none of this, because it reads on workers that may block.
 */
@Internal
public final class InboundQueue {
    private final StompConnection connection;
    private final Executor loop;
    private final Executor joins;
    private final Runnable caughtUp;

    /** The first is being worked on. */
    private final Queue<Runnable> waiting = new ArrayDeque<>(2);

    /** @param caughtUp runs on the loop when {@link #isBehind} has ended */
    public InboundQueue(StompConnection connection, Executor loop, Executor joins, Runnable caughtUp) {
        this.connection = connection;
        this.loop = loop;
        this.joins = joins;
        this.caughtUp = caughtUp;
    }

    /** While it is, the transport must stop reading, since nothing else bounds what waits. */
    public boolean isBehind() {
        return !waiting.isEmpty();
    }

    /** Charges all that was read, repeats included. The frames and messages in it are charged as they are passed on. */
    public void count(int bytes, int idleReads) {
        then(() -> connection.count(bytes, idleReads));
    }

    /** Whether what is read now has to go through {@link #read}, which needs a copy of it. */
    public boolean mustWait() {
        return isBehind() || connection.isJoining();
    }

    /** Runs a step that passes bytes to the connection, and so may block. */
    public void read(Runnable step) {
        if (!mustWait()) {
            step.run();
        } else if (waiting.add(step) && waiting.size() == 1) {
            work();
        }
    }

    public void stomp(byte[] bytes) {
        read(() -> connection.readFrames(ByteBuffer.wrap(bytes)));
    }

    public void body(byte[] body) {
        then(() -> connection.readBody(body));
    }

    public void fault(WireException fault) {
        then(() -> connection.fail(fault));
    }

    /** Runs a step that does not block, on any thread, after all that came before. */
    public void then(Runnable step) {
        if (isBehind()) {
            waiting.add(step);
        } else {
            step.run();
        }
    }

    private void work() {
        while (isBehind() && !connection.isJoining()) {
            waiting.element().run();
            waiting.remove();
        }
        Runnable step = waiting.peek();
        if (step == null) {
            caughtUp.run();
            return;
        }
        joins.execute(() -> {
            try {
                step.run();
            } finally {
                loop.execute(() -> {
                    waiting.remove();
                    work();
                });
            }
        });
    }
}
