package io.tickwire.autoconfigure;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Answers other nodes, which may block. It is no {@link Executor}, since such a bean would displace the host's. */
final class CallPool {
    private static final System.Logger LOG = System.getLogger(CallPool.class.getName());

    private final ThreadPoolExecutor pool;

    CallPool(String name, int threads, int maxQueued) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(name);
        factory.setDaemon(true);
        pool = new ThreadPoolExecutor(
                threads, threads, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(maxQueued), factory, (work, full) -> {
                    throw new RejectedExecutionException(
                            full.isShutdown() ? "The server is stopping" : maxQueued + " calls are waiting already");
                });
        pool.allowCoreThreadTimeOut(true);
    }

    void execute(Runnable work) {
        pool.execute(work);
    }

    /** Takes no more work, and gives what it has this long to end.  */
    void finish(Duration patience) {
        pool.shutdown();
        try {
            if (!pool.awaitTermination(patience.toNanos(), TimeUnit.NANOSECONDS)) {
                int unfinished = pool.getActiveCount() + pool.getQueue().size();
                LOG.log(Level.WARNING, "Gave up on " + unfinished + " calls after " + patience.toMillis() + " ms");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            pool.shutdownNow();
        }
    }
}
