package com.example.terminal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class NativeClientTest {
    private static final String CLASSPATH = System.getProperty("java.class.path");
    private static final Path SERVER = Path.of("../cards/target/cards.jar").toAbsolutePath();
    private static final Pattern PLAYABLE = Pattern.compile("\\* +(\\d+) +(\\w+) of (\\w+)");

    private final List<Process> processes = new CopyOnWriteArrayList<>();

    @TempDir
    Path directory;

    @AfterEach
    void stopProcesses() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void noSpringClassIsOnTheClasspath() throws IOException {
        List<String> files = new ArrayList<>();
        for (String entry : CLASSPATH.split(File.pathSeparator)) {
            if (entry.endsWith(".jar")) {
                try (ZipFile jar = new ZipFile(entry)) {
                    jar.stream().forEach(file -> files.add(file.getName()));
                }
            }
        }

        assertTrue(files.contains("io/tickwire/client/TickwireClient.class"));
        assertFalse(files.stream().anyMatch(name -> name.startsWith("org/springframework/")), CLASSPATH);
    }

    @Test
    @Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void twoTerminalsPlayAMatchThoughOneIsKilledAndStartedAgain() throws Exception {
        assertTrue(Files.exists(SERVER), "Build examples/cards first: there is no " + SERVER);
        Program server = java("-jar", SERVER.toString(), "--server.address=127.0.0.1", "--server.port=0");
        String address = "http://127.0.0.1:"
                + server.expect("Tomcat started on port (\\d+)").group(1);

        Program ada = terminal(address, "Ada");
        String invite = ada.expect("Invite code: (\\w+)").group(1);
        Program firstBob = terminal(address, "Bob", invite);
        ada.expect("Bob is here");
        ada.type("deal");
        ada.type("draw");
        ada.expect("It is not your turn");
        ada.type("99");
        ada.expect("^Type a card's number");

        firstBob.expect("Your turn");
        firstBob.process.destroyForcibly();
        ada.expect("Bob holds 5 \\(away\\)");
        FutureTask<String> adasGame = new FutureTask<>(() -> playToTheEnd(ada));
        new Thread(adasGame).start();
        Program bob = terminal(address, "Bob");
        String ending = playToTheEnd(bob);

        assertTrue(ending.matches("Game over: (Ada|Bob) wins"), ending);
        assertEquals(ending, adasGame.get());
        assertEquals(0, bob.process.waitFor());
    }

    /** Reads the screen as a person would, and plays the last card that has a star. */
    private static String playToTheEnd(Program terminal) throws IOException {
        String move = "draw";
        while (true) {
            String line = terminal.expect(".+").group();
            Matcher card = PLAYABLE.matcher(line);
            if (line.startsWith("Game over")) {
                return line;
            } else if (line.startsWith("Pile")) {
                move = "draw";
            } else if (card.matches()) {
                move = card.group(1) + (card.group(2).equals("eight") ? " " + card.group(3) : "");
            } else if (line.startsWith("Your turn")) {
                terminal.type(move);
            }
        }
    }

    private Program terminal(String... args) throws IOException {
        List<String> all = new ArrayList<>(List.of("-Duser.home=" + directory, "-cp", CLASSPATH, Main.class.getName()));
        all.addAll(List.of(args));
        return java(all.toArray(String[]::new));
    }

    private Program java(String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(args));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        processes.add(process);
        return new Program(
                process,
                process.inputReader(),
                new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8));
    }

    private record Program(Process process, BufferedReader screen, PrintStream keyboard) {
        void type(String line) {
            keyboard.println(line);
        }

        Matcher expect(String regex) throws IOException {
            List<String> skipped = new ArrayList<>();
            for (String line; (line = screen.readLine()) != null; skipped.add(line)) {
                Matcher matcher = Pattern.compile(regex).matcher(line);
                if (matcher.find()) {
                    return matcher;
                }
            }
            throw new AssertionError(
                    "The program ended without printing " + regex + ":\n" + String.join("\n", skipped));
        }
    }
}
