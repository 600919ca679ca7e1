package io.tickwire.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class InsideAHostTest extends OnServer {
    private static final String ALLOWED = "https://my.pages.example";
    private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";

    @Autowired
    RouteTable table;

    @Test
    void theHostsRoutesKeepTheirJsonInterceptorsAndErrors() {
        for (String path : List.of("/api/other", "/api/admin/users")) {
            Answer answer = call(null, "GET " + path);
            assertThat(answer.is(200)).isEqualTo(json("{'room_name':'kitchen'}"));
            assertThat(answer.header("X-Host")).isEqualTo("seen");
            assertThat(answer.header("Cache-Control")).isNull();
        }
        assertThat(call(null, "POST /api/admin/upload", "a", "Content-Type", "text/csv")
                        .response()
                        .body())
                .startsWith("text/csv");
        assertThat(call(null, "POST /api/admin/upload", "a", "Content-Type", "nonsense")
                        .status())
                .isEqualTo(200);
        assertThat(call(null, "GET /api/failing").is(418)).isEqualTo(json("{'host':true}"));
        assertThat(call(null, "GET /api/nobodys").is(418)).isEqualTo(json("{'host':true}"));
        assertThat(call(null, "POST /api/guests").header("X-Host")).isNull();
    }

    @Test
    void aRouteOfTheHostThatOursWouldHideIsReported() {
        table.checkApartFrom(List.of("/**", "/{*page}", "/api/{thing}", "/api/rooms/{id}"));

        for (String clash : List.of("/api/me", "/api/admin/rooms/{roomId}", "/api/admin/rooms/stats")) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> table.checkApartFrom(List.of(clash)))
                    .withMessageContainingAll(clash, "tickwire.api.path");
        }
    }

    @Test
    void pagesOfAllowedOriginsMayCallThePlayersRoutesAndReadTheirErrors() {
        Answer preflight = preflight(ALLOWED, "/api/queue", "DELETE");
        assertThat(preflight.status()).isEqualTo(200);
        assertThat(preflight.header(ALLOW_ORIGIN)).isEqualTo(ALLOWED);
        assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("authorization");

        Answer refused = call(null, "GET /api/me", "", "Origin", ALLOWED);
        refused.isProblem(401, "unauthorized");
        assertThat(refused.header(ALLOW_ORIGIN)).isEqualTo(ALLOWED);
        assertThat(refused.header("Access-Control-Expose-Headers")).contains("Retry-After");
    }

    @Test
    void corsOpensNeitherTheAdminRoutesNorTheHostsNorOursToTheHostsOrigins() {
        assertThat(preflight(ALLOWED, "/api/admin/rooms", "GET").header(ALLOW_ORIGIN))
                .isNull();
        assertThat(preflight(ALLOWED, "/api/other", "GET").header(ALLOW_ORIGIN)).isNull();
        assertThat(preflight(NosyHost.ORIGIN, "/api/me", "GET").header(ALLOW_ORIGIN))
                .isNull();
        for (String path : List.of("/api/other", "/api/admin/users")) {
            assertThat(preflight(NosyHost.ORIGIN, path, "GET").header(ALLOW_ORIGIN))
                    .isEqualTo(NosyHost.ORIGIN);
        }
    }

    @Test
    void openApiAddsEveryRouteAndKeepsWhatTheHostWrote() {
        JsonNode api = call(null, "GET /v3/api-docs").is(200);
        JsonNode create = api.path("paths").path("/api/admin/rooms").path("post");

        assertThat(api.at("/info/title").asString()).isEqualTo("The host");
        assertThat(api.path("paths").propertyNames())
                .contains("/api/other")
                .containsAll(table.byPath().keySet());
        assertThat(api.at("/components/schemas/Room/properties").size()).isEqualTo(2);
        assertThat(create.path("security")).isEqualTo(json("[{'tickwireAdmin':[]}]"));
        assertThat(api.at("/components/securitySchemes/tickwireAdmin"))
                .isEqualTo(json("{'type':'http','scheme':'bearer'}"));
        assertThat(api.at("/components/schemas/TickwireRow/properties/parent/type"))
                .isEqualTo(json("['integer','null']"));
        assertThat(api.path("paths")
                        .path("/api/admin/recordings/{id}/file")
                        .at("/get/responses/200/content")
                        .propertyNames())
                .containsExactly("application/octet-stream");
        assertThat(api.findValuesAsString("$ref"))
                .allMatch(ref -> api.at(ref.substring(1)).isObject());
    }

    @Test
    void realAnswersHaveTheFieldsThatOpenApiPromises() {
        JsonNode api = call(null, "GET /v3/api-docs").is(200);
        String room = room("{'type':'table','private':true}");

        for (String path : List.of("/api/admin/types", "/api/admin/rooms", room, room + "/state", "/api/me")) {
            Answer answer = call(ADMIN, "GET " + path);
            JsonNode response = api.path("paths")
                    .path(path.replace(room, "/api/admin/rooms/{id}"))
                    .at("/get/responses/" + answer.status());
            assertFits(
                    api,
                    response.path("content").path(answer.header("Content-Type")).path("schema"),
                    answer.json());
        }
    }

    private static void assertFits(JsonNode api, JsonNode schema, JsonNode value) {
        if (schema.has("$ref")) {
            JsonNode object = api.at(schema.path("$ref").asString().substring(1));
            object.path("required")
                    .forEach(name -> assertThat(value.propertyNames()).contains(name.asString()));
            value.forEachEntry(
                    (name, field) -> assertFits(api, object.path("properties").required(name), field));
        } else {
            String type =
                    value.isNumber() ? "integer" : value.getNodeType().name().toLowerCase(Locale.ROOT);
            assertThat(schema.required("type").toString()).contains(type);
            if (value.isArray()) {
                value.forEach(item -> assertFits(api, schema.path("items"), item));
            }
        }
    }

    private Answer preflight(String origin, String path, String method) {
        return call(
                null,
                "OPTIONS " + path,
                "",
                "Origin",
                origin,
                "Access-Control-Request-Method",
                method,
                "Access-Control-Request-Headers",
                "authorization");
    }
}
