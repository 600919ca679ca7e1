package io.tickwire.cli;

import io.tickwire.api.Listing;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

class CommandsApiTest {
    @Test
    void theCommandsAndFlagsAreWhatTheListingSays() throws IOException {
        StringBuilder text = new StringBuilder();
        Main.commandLine().getSubcommands().forEach((name, command) -> {
            text.append(name).append('\n');
            command.getCommandSpec().args().stream()
                    .flatMap(argument -> names(argument).stream().map(each -> each + describe(argument)))
                    .sorted()
                    .forEach(line -> text.append("  ").append(line).append('\n'));
        });

        Listing.outline("commands.txt").check(text.toString());
    }

    private static List<String> names(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? List.of(option.names())
                : List.of("argument " + ((PositionalParamSpec) argument).index());
    }

    private static String describe(ArgSpec argument) {
        return ": " + argument.type().getSimpleName()
                + (argument.required() ? ", required" : "")
                + (argument.defaultValue() == null ? "" : " = " + argument.defaultValue());
    }
}
