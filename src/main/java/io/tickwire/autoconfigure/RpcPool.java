package io.tickwire.autoconfigure;

import java.time.Duration;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Runs work that waits for the store or for other nodes. The executor is wrapped, since a bean of its type would displace the host's. */
final class RpcPool {
    private final ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();

    RpcPool(String name, int threads, int maxQueued, Duration shutdownTimeout) {
        pool.setThreadNamePrefix(name + "-");
        pool.setDaemon(true);
        pool.setCorePoolSize(threads);
        pool.setMaxPoolSize(threads);
        pool.setAllowCoreThreadTimeOut(true);
        pool.setQueueCapacity(maxQueued);
        pool.setWaitForTasksToCompleteOnShutdown(true);
        pool.setAwaitTerminationMillis(shutdownTimeout.toMillis());
        pool.initialize();
    }

    void execute(Runnable work) {
        pool.execute(work);
    }

    /** Takes no more work, and interrupts what outlasts the timeout. */
    void finish() {
        pool.shutdown();
        pool.getThreadPoolExecutor().shutdownNow();
    }
}
