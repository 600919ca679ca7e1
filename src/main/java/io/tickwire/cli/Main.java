package io.tickwire.cli;

import io.tickwire.demo.DemoServer;
import io.tickwire.game.Refusal;
import io.tickwire.loadtest.LoadCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Runs a command, or with none the server. */
@Command(
        name = "java -jar tickwire-exec.jar",
        description = "With no command, starts the server. It takes Spring Boot's options, such as --server.port=9000.",
        subcommands = {Watch.class, Codegen.class, Replay.class, LoadCommand.class})
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Main() {}

    /** The jar's entry point. */
    public static void main(String[] args) {
        if (args.length == 0 || (args[0].startsWith("--") && !args[0].equals("--help"))) {
            DemoServer.start(args);
        } else {
            System.exit(commandLine().execute(args));
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main()).setExecutionExceptionHandler((failure, command, parsed) -> {
            if (!(failure instanceof Refusal || failure instanceof IllegalArgumentException)) {
                throw failure;
            }
            command.getErr().println(failure.getMessage());
            return 1;
        });
    }
}
