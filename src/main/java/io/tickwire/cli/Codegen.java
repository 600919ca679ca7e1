package io.tickwire.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Fetches a server's schemas and writes them as a TypeScript module. */
@Command(name = "codegen", description = "Writes TypeScript types for a running server's room types.")
final class Codegen implements Callable<Integer> {
    @Mixin
    ServerOptions server = new ServerOptions();

    @Option(names = "--type", description = "Only this room type; otherwise all of them.")
    String type = "";

    @Option(names = "--out", description = "The file to write; otherwise standard output.")
    @Nullable
    Path file;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        String path = "/types?type=" + URLEncoder.encode(type, StandardCharsets.UTF_8);
        String module = TypeScript.module(server.get("codegen", path).path("items"));
        if (file == null) {
            PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
            out.print(module);
            out.flush();
        } else {
            write(file, module);
        }
        return 0;
    }

    private static void write(Path file, String module) {
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.writeString(file, module);
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot write " + file + ": " + e, e);
        }
    }
}
