package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** An authenticated request. Whatever is wrong with it is thrown as a {@link Refusal}. */
@Internal
public final class Call {
    static final int MAX_BODY_BYTES = 16 * 1024;

    /** Spaces of any kind at either end. The look-behind keeps a long run of them from taking quadratic time. */
    private static final Pattern PADDING = Pattern.compile("^%1$s++|(?<!%1$s)%1$s++$".formatted("[\\s\\p{Z}\\p{Cf}]"));

    /** A call as it travels to another node. It has no token: the node that was reached has checked that. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Parcel(
            String route, String path, @Nullable String id, Map<String, String> query, byte[] body, String gameUrl) {}

    private record NoBody() {}

    private final @Nullable Identity player;
    private final @Nullable String authorization;
    private final @Nullable InetAddress client;
    private final String path;
    private final @Nullable String id;
    private final Map<String, String> query = new HashMap<>();
    private final Supplier<byte[]> body;
    private final Supplier<String> gameUrl;

    /** It parses the query itself: the servlet's parameters would swallow a body that {@code curl -d} calls a form. */
    Call(HttpServletRequest request, Route route, @Nullable Identity player, InetAddress client, GameAddress address) {
        this.client = client;
        this.player = player;
        authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        path = request.getRequestURI();
        id = idOf(request);
        body = SingletonSupplier.of(() -> read(request));
        gameUrl = () -> address.seenBy(request);
        if (request.getContentLengthLong() > MAX_BODY_BYTES) {
            throw tooLarge();
        }
        for (String pair :
                Objects.requireNonNullElse(request.getQueryString(), "").split("&", -1)) {
            if (!pair.isEmpty()) {
                addParameter(pair.split("=", 2), route.query());
            }
        }
        if (route.body().isEmpty() && request.getContentLengthLong() > 0) {
            // Otherwise {"ticks": 5} for a step would be passed over without a word.
            Json.read(body.get(), NoBody.class);
        }
    }

    Call(Parcel parcel) {
        player = null;
        authorization = null;
        client = null;
        path = parcel.path;
        id = parcel.id;
        query.putAll(parcel.query);
        body = parcel::body;
        gameUrl = parcel::gameUrl;
    }

    /** A name or an id without the spaces that pasting adds. Some serializers write an absent one as an empty one. */
    public static Optional<String> given(@Nullable String value) {
        return Optional.ofNullable(value)
                .map(text -> PADDING.matcher(text).replaceAll(""))
                .filter(text -> !text.isEmpty());
    }

    /** As {@link #given}, for a field that the body must have. */
    public static String required(String field, @Nullable String value) {
        return given(value)
                .orElseThrow(() -> new Refusal(Code.INVALID, "The field " + Json.quoted(field) + " is required"));
    }

    /** Who is calling a player's route. */
    public Identity player() {
        return Objects.requireNonNull(player);
    }

    /** The token by which {@link #player} is known. */
    public String token() {
        return Bearer.tokenIn(authorization, Route.Caller.PLAYER);
    }

    /** Where the call came from, past any trusted proxies. Not for a route that another node may answer. */
    public InetAddress client() {
        return Objects.requireNonNull(client);
    }

    /** The {@code {id}} of the path. */
    public String id() {
        return Objects.requireNonNull(id);
    }

    /** The path as the caller wrote it, context path included. */
    public String path() {
        return path;
    }

    /** As {@link #given}. */
    public Optional<String> query(String name) {
        return given(query.get(name));
    }

    /** Where this caller reaches the game endpoint. */
    public String gameUrl() {
        return gameUrl.get();
    }

    /** The body as JSON, whatever its content type says. */
    public <T extends Record> T body(Class<T> type) {
        return Json.read(body.get(), type);
    }

    Parcel pack(Route route) {
        return new Parcel(
                route.name(), path, id, query, route.body().isPresent() ? body.get() : new byte[0], gameUrl());
    }

    private static @Nullable String idOf(HttpServletRequest request) {
        // A SimpleUrlHandlerMapping tells which pattern matched, but not its variables.
        String pattern = (String) request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE);
        PathPattern.PathMatchInfo match = PathPatternParser.defaultInstance
                .parse(pattern)
                .matchAndExtract(
                        ServletRequestPathUtils.getParsedRequestPath(request).pathWithinApplication());
        return match == null ? null : match.getUriVariables().get("id");
    }

    private static byte[] read(HttpServletRequest request) {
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

    private void addParameter(String[] pair, List<String> known) {
        String name = decode(pair[0]);
        if (!known.contains(name)) {
            throw new Refusal(
                    Code.INVALID,
                    "There is no parameter " + Json.quoted(name) + "; there are " + (known.isEmpty() ? "none" : known));
        } else if (query.put(name, pair.length == 1 ? "" : decode(pair[1])) != null) {
            throw new Refusal(Code.INVALID, "The parameter " + Json.quoted(name) + " is repeated");
        }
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
