package io.tickwire.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.room.context.Telemetry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import org.springframework.context.support.GenericApplicationContext;

/** Each case is a small JVM that really runs out, without the flag that would end it. */
class OutOfMemoryExitTest {
    @SuppressWarnings("JdkObsolete") // A list that grows in small steps fills the heap to the brim.
    private static final List<Object> HOARD = new LinkedList<>();

    public static void main(String[] arguments) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("shutdown hook")));
        GenericApplicationContext context = new GenericApplicationContext();
        context.registerBean(Telemetry.class, () -> new Telemetry() {});
        OutOfMemoryExit.install().initialize(context);
        context.refresh();
        switch (arguments[0]) {
            case "uncaught" -> throw tooLarge();
            case "logged" -> LoggerFactory.getLogger("pool").warn("A task threw", new CompletionException(tooLarge()));
            case "reported" -> context.getBean(Telemetry.class).threw("arena", tooLarge());
            case "swallowed" -> {
                // Now, since a full heap cannot load the class.
                LockSupport.parkNanos(1);
                new FutureTask<>(OutOfMemoryExitTest::fill, 0).run();
                LockSupport.parkNanos(30_000_000_000L);
            }
            default -> {
                // This clears soft references too, with no harm done.
                tooLarge();
                context.getBean(Telemetry.class).threw("arena", new StackOverflowError());
                LoggerFactory.getLogger("pool").warn("A task threw", new IllegalStateException());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"uncaught, 3", "logged, 3", "reported, 3", "swallowed, 3", "other failures, 0"})
    void theProcessEndsWhereverTheErrorGoesAndRunsNoHook(String fate, int status, @TempDir Path folder)
            throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx24m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        fate)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            String output = Files.readString(log);
            assertThat(process.exitValue()).as(output).isEqualTo(status);
            assertThat(output.contains("Tickwire is out of memory")).as(output).isEqualTo(status != 0);
            assertThat(output.contains("shutdown hook")).as(output).isEqualTo(status == 0);
        } finally {
            process.destroyForcibly();
        }
    }

    private static OutOfMemoryError tooLarge() {
        try {
            throw new AssertionError(new byte[100_000_000].length);
        } catch (OutOfMemoryError e) {
            return e;
        }
    }

    private static void fill() {
        while (true) {
            HOARD.add(new byte[1000]);
        }
    }
}
