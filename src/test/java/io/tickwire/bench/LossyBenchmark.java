package io.tickwire.bench;

import io.tickwire.failover.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.util.FileSystemUtils;

/** {@code bench/run lossy}: makes the network, and runs a server on one side and {@link LossyRounds} on the other. */
public final class LossyBenchmark {
    static final int PORT = 8080;

    private static final Duration LONGEST = Duration.ofMinutes(6);

    private LossyBenchmark() {}

    public static void main(String[] args) throws Exception {
        LossyLink link = new LossyLink("tickwire-" + ProcessHandle.current().pid());
        Path scratch = Files.createTempDirectory("lossy");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            link.remove();
            FileSystemUtils.deleteRecursively(scratch.toFile());
        }));
        try {
            System.exit(run(link, link.create(scratch)));
        } catch (IllegalStateException cannot) {
            System.err.println(cannot.getMessage());
            System.exit(2);
        }
    }

    private static int run(LossyLink link, String delay) throws IOException, InterruptedException {
        java(
                        link.server(),
                        NodeProcess.class,
                        MatchServer.class.getName(),
                        "--server.port=" + PORT,
                        "--tickwire.quic.port=" + PORT,
                        "--tickwire.storage.url=memory",
                        "--bench.entities=200",
                        "--bench.movers=50")
                .redirectErrorStream(true)
                .redirectOutput(Files.createDirectories(Path.of("target", "bench"))
                        .resolve("lossy-server.log")
                        .toFile())
                .start();
        Process rounds = java(link.clients(), LossyRounds.class, link.name(), delay)
                .inheritIO()
                .start();
        if (!rounds.waitFor(LONGEST.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException("The rounds did not end; see target/bench/lossy-server.log");
        }
        return rounds.exitValue();
    }

    private static ProcessBuilder java(String side, Class<?> main, String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(args));
        return LossyLink.process(side, command);
    }
}
