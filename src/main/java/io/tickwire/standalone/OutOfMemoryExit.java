package io.tickwire.standalone;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import io.tickwire.room.context.Telemetry;
import java.io.PrintStream;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Ends the process when it is out of memory, since any thread may have died or left its work half done. No shutdown
 * hook runs, so nothing more is saved or deleted, and the next start is a recovery from a crash.
 *
 * <p>A running JVM cannot be given {@code -XX:+ExitOnOutOfMemoryError}. So this looks wherever such an error ends up:
 * uncaught, in the log, or reported by a room. For one that is swallowed, it watches the heap itself.
 */
final class OutOfMemoryExit {
    /** As with the JVM's own flag. */
    private static final int STATUS = 3;

    private static final int MAX_CAUSES = 32;
    private static final int PROBE_PIECES = 64;
    private static final int PROBE_PIECE_BYTES = 32 * 1024;

    // Made ready now: a full heap has no place for a string, nor for loading a class.
    private final byte[] notice =
            "Tickwire is out of memory, and exits. Its rooms return from their saves when it is started again.\n"
                    .getBytes(StandardCharsets.US_ASCII);
    private final PrintStream err = System.err;
    private final Runtime runtime = Runtime.getRuntime();

    private OutOfMemoryExit() {}

    /** Starts to watch the process. The result watches the application too, and the log, which Boot resets before. */
    static ApplicationContextInitializer<ConfigurableApplicationContext> install() {
        OutOfMemoryExit exit = new OutOfMemoryExit();
        exit.prepareToHalt();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            exit.check(failure);
            LoggerFactory.getLogger(OutOfMemoryExit.class).error("The thread {} has died", thread.getName(), failure);
        });
        Thread watch = new Thread(exit::watchHeap, "tickwire-heap-watch");
        watch.setDaemon(true);
        watch.start();
        return context -> {
            exit.watchLog();
            context.getBeanFactory().addBeanPostProcessor(new BeanPostProcessor() {
                @Override
                public Object postProcessAfterInitialization(Object bean, String name) {
                    return bean instanceof Telemetry telemetry ? exit.watching(telemetry) : bean;
                }
            });
        };
    }

    private void check(@Nullable Object thrown) {
        Object cause = thrown;
        for (int depth = 0; depth < MAX_CAUSES && cause instanceof Throwable failure; depth++) {
            if (failure instanceof OutOfMemoryError) {
                exit(failure);
            }
            cause = failure.getCause();
        }
    }

    /** Other threads that run out wait here, and do no more. */
    private synchronized void exit(Throwable failure) {
        try {
            err.write(notice, 0, notice.length);
            failure.printStackTrace(err);
        } finally {
            runtime.halt(STATUS);
        }
    }

    /** Loads the classes that {@link #check} and halting need. */
    private void prepareToHalt() {
        check(new Exception());
        try {
            Class.forName("java.lang.Shutdown");
        } catch (ClassNotFoundException otherJvm) {
            // It halts in some other way.
        }
    }

    /** Tomcat, Netty and the pools catch errors, log them and go on. */
    private void watchLog() {
        ((LoggerContext) LoggerFactory.getILoggerFactory()).addTurboFilter(new TurboFilter() {
            @Override
            public FilterReply decide(
                    @Nullable Marker marker,
                    Logger logger,
                    Level level,
                    @Nullable String format,
                    Object @Nullable [] arguments,
                    @Nullable Throwable failure) {
                check(
                        failure == null && arguments != null && arguments.length > 0
                                ? arguments[arguments.length - 1]
                                : failure);
                return FilterReply.NEUTRAL;
            }
        });
    }

    private Object watching(Telemetry telemetry) {
        return Proxy.newProxyInstance(
                Telemetry.class.getClassLoader(), new Class<?>[] {Telemetry.class}, (proxy, method, arguments) -> {
                    if (arguments != null) {
                        check(arguments[arguments.length - 1]);
                    }
                    return method.invoke(telemetry, arguments);
                });
    }

    /**
     * The JVM clears every soft reference before it gives up. It also clears them at other times, so the proof is that
     * 2 MiB cannot be had.
     */
    private void watchHeap() {
        ReferenceQueue<Object> cleared = new ReferenceQueue<>();
        try {
            while (true) {
                Reference<Object> sentinel = new SoftReference<>(new Object(), cleared);
                try {
                    cleared.remove();
                } finally {
                    Reference.reachabilityFence(sentinel);
                }
                byte[][] unusedProbe = new byte[PROBE_PIECES][PROBE_PIECE_BYTES];
            }
        } catch (OutOfMemoryError full) {
            exit(full);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
