package io.tickwire.browser;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Remembers what a module was made from, so that it is not made again. Its file has a digest and then the names of the
 * classes that went in. The digest covers those classes, the generated text, the tool, and the outputs themselves.
 */
record BuildStamp(Path file, ClassLoader loader, String generated, List<Path> outputs) {
    private static final List<String> TOOL = List.of(
            "io.tickwire.browser.Toolchain",
            "io.tickwire.browser.ExportedGame",
            "io.tickwire.browser.ExactArithmetic",
            "org.teavm.tooling.TeaVMTool");

    boolean isCurrent() throws IOException {
        if (!Files.exists(file) || !outputs.stream().allMatch(Files::exists)) {
            return false;
        }
        List<String> lines = Files.readAllLines(file);
        return !lines.isEmpty() && lines.get(0).equals(digest(lines.subList(1, lines.size())));
    }

    void write(List<String> classes) throws IOException {
        Files.write(
                file,
                Stream.concat(Stream.of(digest(classes)), classes.stream()).toList());
    }

    private String digest(List<String> classes) throws IOException {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256", e);
        }
        // The name of TeaVM's jar carries its version.
        String teaVm = String.valueOf(loader.getResource("org/teavm/tooling/TeaVMTool.class"));
        digest.update((teaVm + generated).getBytes(StandardCharsets.UTF_8));
        for (String name : Stream.concat(TOOL.stream(), classes.stream()).toList()) {
            // Lambdas and glue have no file here; the classes and the text that they come from stand for them.
            try (InputStream bytes = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
                digest.update(bytes == null ? new byte[1] : bytes.readAllBytes());
            }
        }
        for (Path output : outputs) {
            digest.update(Files.readAllBytes(output));
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
