package io.tickwire.cli;

import io.tickwire.storage.SqliteBackup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "backup", description = "Copies a SQLite database to a new file, while its server runs or not.")
final class Backup implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The backup, which must not exist.")
    Path file = Path.of("");

    @Mixin
    DatabaseOption database = new DatabaseOption();

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        SqliteBackup.take(database.url, file);
        Objects.requireNonNull(spec)
                .commandLine()
                .getOut()
                .println("Backed up " + database.url + " to " + file + " (" + Files.size(file) + " bytes)");
        return 0;
    }
}
