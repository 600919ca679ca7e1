package io.tickwire.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The listing of the HTTP routes, in which every value but the prose is a promise. */
public final class OpenApi {
    private static final Set<String> PROSE = Set.of("summary", "description");
    private static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED).build();

    private OpenApi() {}

    public static void check(String document) throws IOException {
        ObjectNode api = (ObjectNode) JSON.readTree(document);
        api.remove("servers"); // It names the port of this run.
        String text = JSON.writer()
                .with(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
                .writeValueAsString(api);
        new Listing(Path.of("api/openapi.json"), OpenApi::promises).check(text + "\n");
    }

    static List<String> promises(String document) {
        List<String> promises = new ArrayList<>();
        collect("", JSON.readTree(document), promises);
        return promises;
    }

    /** An item of an array goes by its name or value, since its position may change. */
    private static void collect(String path, JsonNode node, List<String> promises) {
        if (node.isValueNode()) {
            promises.add(path + " = " + node);
        } else if (node.isArray()) {
            node.forEach(item -> collect(path + "[" + item.path("name").asString("") + "]", item, promises));
        } else {
            node.forEachEntry((name, value) -> {
                if (!(PROSE.contains(name) && value.isString())) {
                    promises.add(path + " " + name);
                    collect(path + " " + name, value, promises);
                }
            });
        }
    }
}
