package io.tickwire.cli;

import io.tickwire.storage.SqliteBackup;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "restore",
        description = "Puts a backup in the place of a stopped server's SQLite database, and keeps what was there.")
final class Restore implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "The backup.")
    Path file = Path.of("");

    @Mixin
    DatabaseOption database = new DatabaseOption();

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        Optional<Path> replaced = SqliteBackup.restore(file, database.url);
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        out.println("Restored " + database.url + " from " + file);
        out.println(replaced.map(kept -> "What it replaced is kept as " + kept).orElse("There was no database before"));
        return 0;
    }
}
