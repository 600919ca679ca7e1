package io.tickwire.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaApiTest {
    private static JavaSurface main;

    @BeforeAll
    static void readTheSources() throws IOException {
        main = JavaSurface.of(Path.of("src/main/java"));
    }

    @Test
    void theApiIsWhatTheListingSays() throws IOException {
        Listing.outline("java.txt").check(main.listing());
    }

    @Test
    void noSignatureNamesAnInternalType() {
        assertThat(main.leaks).isEmpty();
    }

    @Test
    void allOfItHasJavadoc() {
        assertThat(main.undocumented).isEmpty();
    }

    @Test
    void theReaderFindsLeaksAndGapsAndLeavesOutWhatIsHidden(@TempDir Path sources) throws IOException {
        Files.writeString(sources.resolve("Door.java"), """
                package io.tickwire.sample;
                /** A door. */
                public class Door {
                    @io.tickwire.Internal public static class Hinge {}
                    private Door() {}
                    /** Its hinges. */
                    public java.util.List<Hinge> hinges() { return null; }
                    protected static <T extends Record> void open(T with, int... turns) {}
                    void oil() {}
                }
                """);

        JavaSurface door = JavaSurface.of(sources);

        assertThat(door.listing()).isEqualTo("""
                io.tickwire.sample.Door
                  class
                  hinges(): List<Door.Hinge>
                  open(T, int...): protected static <T extends Record> void
                """);
        assertThat(door.leaks).singleElement().asString().contains("hinges()");
        assertThat(door.undocumented).singleElement().asString().contains("open(");
    }
}
