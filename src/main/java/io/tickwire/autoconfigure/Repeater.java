package io.tickwire.autoconfigure;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Runs one task again and again on a thread of its own, and goes on after a failure. */
final class Repeater implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Repeater.class.getName());

    private final String name;
    private final ScheduledExecutorService thread;

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches everything, so its future never completes.
    Repeater(String name, Duration interval, Runnable task) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(name + "-");
        factory.setDaemon(true);
        thread = Executors.newSingleThreadScheduledExecutor(factory);
        this.name = name;
        thread.scheduleWithFixedDelay(() -> run(task), interval.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Between two runs of the task. After {@link #close} it does nothing. */
    void runSoon(Runnable extra) {
        try {
            thread.execute(() -> run(extra));
        } catch (RejectedExecutionException closed) {
            LOG.log(Level.DEBUG, name + " has stopped");
        }
    }

    private void run(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error failure) {
            LOG.log(Level.ERROR, name + " failed, and will run again", failure);
        }
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
