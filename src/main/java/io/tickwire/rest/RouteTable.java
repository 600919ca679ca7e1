package io.tickwire.rest;

import io.tickwire.Internal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.PathContainer;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsConfigurationSource;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Puts the routes into Spring MVC, beside whatever the host has there. */
@Internal
public final class RouteTable {
    /** Ahead of the host's controllers and router functions, which may have a catch-all for their pages. */
    private static final int BEFORE_THE_HOST = -2;

    /** Only static resources, which take every path, come later. */
    private static final int AFTER_THE_HOST = Ordered.LOWEST_PRECEDENCE - 2;

    private final String prefix;
    private final List<Route> routes;
    private final RouteHandler exchanges;
    private final CorsConfiguration cors = new CorsConfiguration();

    /** The origins are those of other sites whose pages may call the players' routes; they may have wildcards. */
    public RouteTable(String prefix, List<Route> routes, RouteHandler exchanges, List<String> allowedOrigins) {
        this.prefix = prefix;
        this.routes = List.copyOf(routes);
        this.exchanges = exchanges;
        cors.setAllowedOriginPatterns(allowedOrigins);
        cors.setAllowedMethods(List.of("GET", "HEAD", "POST", "DELETE"));
        cors.addAllowedHeader(CorsConfiguration.ALL);
        cors.setExposedHeaders(List.of(HttpHeaders.RETRY_AFTER, HttpHeaders.WWW_AUTHENTICATE));
        cors.setMaxAge(Duration.ofHours(1));
    }

    /** Serves the paths that have routes. */
    public SimpleUrlHandlerMapping knownPaths() {
        Map<String, Resource> resources = new LinkedHashMap<>();
        byPath().forEach((path, here) ->
                resources.put(path, new Resource(here.get(0).caller(), here)));
        return new SimpleUrlHandlerMapping(resources, BEFORE_THE_HOST);
    }

    /** Refuses the other paths below ours, unless the host serves them. The rest of the prefix is the host's. */
    public SimpleUrlHandlerMapping unknownPaths() {
        Map<String, Resource> resources = new LinkedHashMap<>();
        for (Route route : routes) {
            resources.put(
                    prefix + route.path().replaceFirst("^(/[^/]+).*", "$1/**"),
                    new Resource(
                            route.caller() == Route.Caller.ADMIN ? Route.Caller.ADMIN : Route.Caller.ANYONE,
                            List.of()));
        }
        return new SimpleUrlHandlerMapping(resources, AFTER_THE_HOST);
    }

    /** Throws if one of our routes would hide one of the host's. */
    public void checkApartFrom(Collection<String> hostPatterns) {
        for (String path : byPath().keySet()) {
            PathPattern ours = PathPatternParser.defaultInstance.parse(path);
            for (String theirs : hostPatterns) {
                if (ours.matches(PathContainer.parsePath(theirs.replaceAll("\\{[^/]*}", "_")))) {
                    throw new IllegalStateException("The application's route " + theirs + " is also Tickwire's " + path
                            + "; move Tickwire's routes with tickwire.api.path");
                }
            }
        }
    }

    Map<String, List<Route>> byPath() {
        return routes.stream()
                .collect(
                        Collectors.groupingBy(route -> prefix + route.path(), LinkedHashMap::new, Collectors.toList()));
    }

    private final class Resource implements HttpRequestHandler, CorsConfigurationSource {
        private final Route.Caller caller;
        private final List<Route> here;

        Resource(Route.Caller caller, List<Route> here) {
            this.caller = caller;
            this.here = here;
        }

        @Override
        public void handleRequest(HttpServletRequest request, HttpServletResponse response) throws IOException {
            exchanges.serve(caller, here, request, response);
        }

        /**
         * Other origins get no CORS headers, which stops a browser. A 403 would add nothing, since no cookie counts
         * here, and would stop our own pages behind a proxy that hides their origin.
         */
        @Override
        public @Nullable CorsConfiguration getCorsConfiguration(HttpServletRequest request) {
            return caller != Route.Caller.ADMIN && cors.checkOrigin(request.getHeader(HttpHeaders.ORIGIN)) != null
                    ? cors
                    : null;
        }
    }
}
