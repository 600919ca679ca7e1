package io.tickwire.rest;

import io.tickwire.Internal;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collection;
import java.util.List;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/**
 * Matches the requests that Tickwire answers and checks itself. It parses a path just as Spring MVC will, so no
 * spelling of one can pass here as ours and then reach a handler of the host's.
 */
@Internal
public final class OwnPaths {
    private final String servletName;
    private final List<PathPattern> patterns;

    /** The patterns are those that the named servlet gives to Tickwire ahead of the host's own handlers. */
    public OwnPaths(String servletName, Collection<String> patterns) {
        this.servletName = servletName;
        this.patterns =
                patterns.stream().map(PathPatternParser.defaultInstance::parse).toList();
    }

    public boolean matches(HttpServletRequest request) {
        // Another servlet may have the same paths. MockMvc has no name for its one.
        String servlet = request.getHttpServletMapping().getServletName();
        if (!servlet.equals(servletName) && !servlet.isEmpty()) {
            return false;
        }
        try {
            PathContainer path = ServletRequestPathUtils.parse(request).pathWithinApplication();
            return patterns.stream().anyMatch(pattern -> pattern.matches(path));
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }

    /** Spring Security logs this at start-up. */
    @Override
    public String toString() {
        return "Tickwire's paths, which check their own tokens " + patterns;
    }
}
