package io.tickwire.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A file in api/ that says what is public.
 *
 * @param promises splits a text into statements that each stand alone, so that an addition loses none of them
 */
public record Listing(Path file, Function<String, List<String>> promises) {
    /** An indented line belongs to the last one that is not. */
    public static Listing outline(String name) {
        return new Listing(Path.of("api", name), text -> {
            List<String> promises = new ArrayList<>();
            String owner = "";
            for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
                boolean indented = line.startsWith(" ");
                owner = indented ? owner : line;
                promises.add(indented ? owner + ": " + line.strip() : line);
            }
            return promises;
        });
    }

    /** Makes every change of the API a deliberate one: it fails until -Dapi.update has written the change down. */
    public void check(String present) throws IOException {
        check(present, Boolean.getBoolean("api.update"));
    }

    void check(String present, boolean update) throws IOException {
        if (update) {
            Files.writeString(file, present);
            return;
        }
        String listed = Files.exists(file) ? Files.readString(file).replace("\r\n", "\n") : "";
        Set<String> kept = Set.copyOf(promises.apply(present));
        assertThat(promises.apply(listed).stream().filter(promise -> !kept.contains(promise)))
                .as(
                        "listed in %s and gone. What the released user docs show may go only where users gain, with the"
                                + " upgrade step in CHANGELOG.md; anything else may go freely. Keep no code for old"
                                + " programs' sake, and run this test with -Dapi.update",
                        file)
                .isEmpty();
        assertThat(present)
                .as("%s lacks something; if that is meant to be public, run this test with -Dapi.update", file)
                .isEqualTo(listed);
    }
}
