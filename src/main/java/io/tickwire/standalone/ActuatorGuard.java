package io.tickwire.standalone;

import io.tickwire.rest.BearerTokens;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.actuate.endpoint.web.WebServerNamespace;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.PathContainer;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ContentCachingResponseWrapper;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import tools.jackson.databind.json.JsonMapper;

/**
 * On the port that players reach, shows the actuator only to admins, and health's status to anyone. A management port
 * has a web server of its own, without this filter.
 */
final class ActuatorGuard extends OncePerRequestFilter {

    private static final EndpointId HEALTH = EndpointId.of("health");

    /** Taken from the endpoints and matched as Spring MVC will, so that no setting or spelling goes round them. */
    private record Paths(List<PathPattern> health, List<PathPattern> all) {
        static Paths of(PathMappedEndpoints endpoints) {
            List<String> health = new ArrayList<>(endpoints.getAdditionalPaths(WebServerNamespace.SERVER, HEALTH));
            Optional.ofNullable(endpoints.getPath(HEALTH)).ifPresent(health::add);
            Stream<String> base = Stream.of(endpoints.getBasePath()).filter(path -> !path.isEmpty());
            return new Paths(below(health.stream()), below(Stream.concat(base, endpoints.getAllPaths().stream())));
        }

        private static List<PathPattern> below(Stream<String> paths) {
            return paths.map(path -> PathPatternParser.defaultInstance.parse(path.replaceFirst("/?$", "/**")))
                    .toList();
        }
    }

    private final Supplier<Paths> paths;
    private final BearerTokens tokens;

    /** Filters are made before the endpoints can be. */
    ActuatorGuard(Supplier<PathMappedEndpoints> endpoints, BearerTokens tokens) {
        paths = SingletonSupplier.of(() -> Paths.of(endpoints.get()))::obtain;
        this.tokens = tokens;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        PathContainer path = ServletRequestPathUtils.parse(request).pathWithinApplication();
        boolean health = paths.get().health.stream().anyMatch(pattern -> pattern.matches(path));
        boolean guarded = health || paths.get().all.stream().anyMatch(pattern -> pattern.matches(path));
        if (!guarded || tokens.isAdmin(request)) {
            chain.doFilter(request, response);
        } else if (health) {
            showStatusAlone(request, response, chain);
        } else {
            response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, BearerTokens.CHALLENGE);
            response.setContentType(MediaType.TEXT_PLAIN_VALUE);
            response.getWriter()
                    .println("Send the header Authorization: Bearer TOKEN, with the admin token,"
                            + " or give the actuator a port of its own with management.server.port");
        }
    }

    /** Boot shows a status's description whatever {@code show-details} says, so the answer itself is cut down. */
    private static void showStatusAlone(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        ContentCachingResponseWrapper whole = new ContentCachingResponseWrapper(response);
        chain.doFilter(request, whole);
        if (whole.getContentSize() > 0 && !response.isCommitted()) {
            JsonMapper json = JsonMapper.shared();
            String status =
                    json.readTree(whole.getContentAsByteArray()).path("status").asString();
            response.getOutputStream().write(json.writeValueAsBytes(Map.of("status", status)));
        }
    }
}
