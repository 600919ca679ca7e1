package io.tickwire.rest;

import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.util.UriComponentsBuilder;

/** What a request asks of a route, without who asks. In this form it is forwarded to another node. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RouteRequest(
        String route, String path, @Nullable String id, Map<String, String> query, byte[] body, String gameUrl) {
    static final int MAX_BODY_BYTES = 16 * 1024;

    private record NoBody() {}

    static RouteRequest read(ServerRequest request, Route route, String gameUrl) {
        HttpServletRequest servlet = request.servletRequest();
        byte[] body = bodyOf(servlet);
        if (route.body() == null) {
            // Otherwise {"ticks": 5} for a step would be passed over without a word.
            Json.read(body, NoBody.class);
        }
        String id = request.pathVariables().get("id");
        return new RouteRequest(
                route.name(), servlet.getRequestURI(), id, queryOf(servlet, route.query()), body, gameUrl);
    }

    private static byte[] bodyOf(HttpServletRequest request) {
        if (request.getContentLengthLong() > MAX_BODY_BYTES) {
            throw tooLarge();
        }
        byte[] bytes;
        try {
            bytes = request.getInputStream().readNBytes(MAX_BODY_BYTES + 1);
        } catch (IOException e) {
            throw new Refusal(Problem.MALFORMED, "The body did not arrive whole");
        }
        if (bytes.length > MAX_BODY_BYTES) {
            throw tooLarge();
        } else if (bytes.length < request.getContentLengthLong()) {
            throw new Refusal(
                    Problem.MALFORMED, "The body was taken for a form; send JSON with Content-Type: application/json");
        }
        return bytes;
    }

    /** Not the servlet's parameters, which would swallow a body that {@code curl -d} calls a form. */
    private static Map<String, String> queryOf(HttpServletRequest request, List<String> known) {
        Map<String, String> query = new HashMap<>();
        UriComponentsBuilder.newInstance()
                .query(request.getQueryString())
                .build()
                .getQueryParams()
                .forEach((encoded, values) -> {
                    String name = decode(encoded);
                    if (!known.contains(name)) {
                        throw Json.unknown("parameter", name, known);
                    } else if (values.size() > 1 || query.containsKey(name)) {
                        throw new Refusal(Code.INVALID, "The parameter " + Json.quoted(name) + " is repeated");
                    }
                    query.put(name, decode(Objects.toString(values.get(0), "")));
                });
        return query;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Refusal(Code.INVALID, "The query has a bad percent escape in " + Json.quoted(text));
        }
    }

    private static Refusal tooLarge() {
        return new Refusal(Problem.TOO_LARGE, "The body is larger than " + MAX_BODY_BYTES + " bytes");
    }
}
