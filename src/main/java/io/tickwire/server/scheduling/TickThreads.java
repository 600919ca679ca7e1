package io.tickwire.server.scheduling;

import io.tickwire.Internal;
import io.tickwire.room.Room;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run a {@link TickScheduler}, and their watchdog. A thread whose tick is slow is replaced, so that the
 * other rooms go on. If the tick lasts past the limit it is interrupted, and a second later its room is given up on.
 */
@Internal
public final class TickThreads implements AutoCloseable {
    /** How often {@link #check} should be called. Checks are counted in place of time, so a paused process hangs no room. */
    public static final Duration CHECK_INTERVAL = Duration.ofMillis(100);

    /** Past this many replaced threads, rooms wait for a free one. */
    static final int MAX_REPLACED = 64;

    static final int CHECKS_TO_REPLACE = 3;
    static final int CHECKS_AFTER_INTERRUPT = 10;

    private static final System.Logger LOG = System.getLogger(TickThreads.class.getName());

    private final class Worker {
        final Thread thread = new Thread(this::run, "tickwire-tick-" + started.incrementAndGet());
        private @Nullable Room room;
        private long checks;
        private volatile boolean replaced;

        private void run() {
            while (!closed && !replaced) {
                try {
                    service.tickNext(this::working);
                } catch (InterruptedException e) {
                    // Only the flags end the loop: a game may have left its thread interrupted.
                } catch (RuntimeException | Error e) {
                    LOG.log(Level.ERROR, "A room could not be ticked", e);
                }
                working(null);
            }
            workers.remove(this);
        }

        private synchronized void working(@Nullable Room on) {
            room = on;
            checks = 0;
        }

        synchronized void check() {
            if (room == null) {
                return;
            }
            checks++;
            if (checks >= CHECKS_TO_REPLACE && !replaced && workers.size() < count + MAX_REPLACED) {
                replaced = true;
                addWorker();
            }
            if (checks == checksToInterrupt) {
                thread.interrupt();
            } else if (checks == checksToInterrupt + CHECKS_AFTER_INTERRUPT) {
                Throwable hung = new TimeoutException("A tick did not end within " + limit.toMillis() + " ms");
                hung.setStackTrace(thread.getStackTrace());
                service.abandon(room, hung);
            }
        }
    }

    private final TickScheduler service;
    private final int count;
    private final Duration limit;
    private final long checksToInterrupt;
    private final List<Worker> workers = new CopyOnWriteArrayList<>();
    private final AtomicInteger started = new AtomicInteger();
    private volatile boolean closed;

    private TickThreads(TickScheduler service, int count, Duration limit) {
        this.service = service;
        this.count = count;
        this.limit = limit;
        checksToInterrupt = limit.dividedBy(CHECK_INTERVAL);
    }

    /** @param limit how long one tick may take */
    public static TickThreads start(TickScheduler service, int count, Duration limit) {
        TickThreads threads = new TickThreads(service, count, limit);
        for (int i = 0; i < count; i++) {
            threads.addWorker();
        }
        return threads;
    }

    public void check() {
        workers.forEach(Worker::check);
    }

    @Override
    public void close() {
        closed = true;
        workers.forEach(worker -> worker.thread.interrupt());
    }

    private void addWorker() {
        Worker worker = new Worker();
        workers.add(worker);
        worker.thread.setDaemon(true);
        worker.thread.start();
    }
}
