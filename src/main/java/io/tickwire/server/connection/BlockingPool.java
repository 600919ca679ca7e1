package io.tickwire.server.connection;

import io.tickwire.Internal;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for the steps of a connection that may block. */
@Internal
public final class BlockingPool {
    private BlockingPool() {}

    /** Its queue holds at most one task for each connection. Idle threads end, so there is nothing to shut down. */
    public static Executor of(String name, int size) {
        ThreadFactory threads = task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(size, size, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads);
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
