package io.tickwire.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles code that breaks a rule, so that it can be in any package without being on the class path. */
final class Counterexample implements AutoCloseable {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
    private final Path folder;

    Counterexample(Path folder) {
        this.folder = folder;
    }

    /** Each source is a whole file, which is named for its first class. */
    JavaClasses of(String... sources) {
        try {
            Path out = Files.createTempDirectory(folder, "classes");
            List<Path> written = new ArrayList<>();
            for (String source : sources) {
                String name = source.replaceFirst("(?s).*?class (\\w+).*", "$1.java");
                written.add(Files.writeString(
                        Files.createTempDirectory(out, "source").resolve(name), source));
            }
            List<String> options = List.of("-proc:none", "-d", out.toString());
            assertThat(compiler.getTask(null, files, null, options, null, files.getJavaFileObjectsFromPaths(written))
                            .call())
                    .as("whether the counterexample compiles")
                    .isTrue();
            return new ClassFileImporter().importPath(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
