package io.tickwire.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.api.Listing;
import io.tickwire.autoconfigure.properties.TickwireProperties;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PropertyMetadataTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([a-z.-]+)` \\| ([^|]+) \\|");

    @Test
    void anIdeAndTheManualKnowTheSamePropertiesAndDefaults() throws IOException {
        JsonNode properties = properties();
        String page = Files.readString(Path.of("docs/configuration.md"));
        Map<String, String> defaults = ROW.matcher(
                        page.substring(page.indexOf("## Properties"), page.indexOf("## Identity")))
                .results()
                .collect(Collectors.toMap(row -> "tickwire." + row.group(1), row -> row.group(2)));

        assertThat(properties.findValuesAsString("name")).containsExactlyInAnyOrderElementsOf(defaults.keySet());
        for (JsonNode property : properties) {
            String name = property.path("name").asString();
            assertThat(property.path("description").asString("")).as(name).isNotBlank();
            if (property.has("defaultValue")) {
                assertThat(defaults)
                        .containsEntry(name, "`" + property.path("defaultValue").asString() + "`");
            }
        }
    }

    @Test
    void thePropertiesAreWhatTheListingSays() throws IOException {
        Listing.outline("properties.txt")
                .check(properties()
                        .valueStream()
                        .map(property -> property.path("name").asString() + ": "
                                + property.path("type").asString().replaceAll("(\\w+\\.)+", "")
                                + (property.has("defaultValue")
                                        ? " = " + property.path("defaultValue").asString()
                                        : "")
                                + "\n")
                        .sorted()
                        .collect(Collectors.joining()));
    }

    /** As the compiler wrote them, beside the classes. */
    private static JsonNode properties() throws IOException {
        URL classes =
                TickwireProperties.class.getProtectionDomain().getCodeSource().getLocation();
        try (InputStream file = new URL(classes, "META-INF/spring-configuration-metadata.json").openStream()) {
            return JsonMapper.shared().readTree(file).required("properties");
        }
    }
}
