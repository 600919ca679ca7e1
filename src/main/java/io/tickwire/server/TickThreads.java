package io.tickwire.server;

import io.tickwire.Internal;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;

/** The threads that run a {@link RoomSyncService}. */
@Internal
public final class TickThreads implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(TickThreads.class.getName());

    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean closed;

    private TickThreads() {}

    public static TickThreads start(RoomSyncService service, int count) {
        TickThreads started = new TickThreads();
        for (int i = 1; i <= count; i++) {
            Thread thread = new Thread(() -> started.run(service), "tickwire-tick-" + i);
            thread.setDaemon(true);
            started.threads.add(thread);
            thread.start();
        }
        return started;
    }

    private void run(RoomSyncService service) {
        while (!closed) {
            try {
                service.tickNext();
            } catch (InterruptedException e) {
                // Only `closed` ends the loop: a game may have left its thread interrupted.
            } catch (RuntimeException | Error e) {
                LOG.log(Level.ERROR, "A room could not be ticked, and will show as stuck", e);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
    }
}
