package io.tickwire.autoconfigure;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadPoolExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Repeats one task on a thread of its own; Spring logs a failure and goes on. The scheduler is wrapped, since a bean of
 * its type would displace the host's.
 */
final class PeriodicTask implements AutoCloseable {
    private final ThreadPoolTaskScheduler thread = new ThreadPoolTaskScheduler();

    @SuppressWarnings("FutureReturnValueIgnored") // It never completes.
    PeriodicTask(String name, Duration interval, Runnable task) {
        thread.setThreadNamePrefix(name + "-");
        thread.setDaemon(true);
        thread.setWaitForTasksToCompleteOnShutdown(true);
        thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        thread.initialize();
        thread.scheduleWithFixedDelay(task, Instant.now().plus(interval), interval);
    }

    /** Between two runs of the task. After {@link #close} it does nothing. */
    void runSoon(Runnable extra) {
        thread.execute(extra);
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
