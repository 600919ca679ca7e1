package io.tickwire.cli;

import java.util.Optional;
import picocli.CommandLine.Option;

/** The database of the server that would start in this folder, unless told otherwise. */
final class DatabaseOption {
    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "The server's tickwire.storage.url. By default TICKWIRE_STORAGE_URL, or else tickwire.db.")
    String url = Optional.ofNullable(System.getenv("TICKWIRE_STORAGE_URL"))
            .map(String::strip)
            .filter(variable -> !variable.isEmpty())
            .orElse("tickwire.db");
}
