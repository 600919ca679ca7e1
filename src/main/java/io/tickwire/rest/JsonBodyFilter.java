package io.tickwire.rest;

import io.tickwire.Internal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.core.Ordered;
import org.springframework.http.MediaType;
import org.springframework.http.server.PathContainer;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ServletRequestPathUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/**
 * Calls every body on our paths JSON. Spring would otherwise read a form or a multipart body itself, whatever its size
 * and before the token is checked, and answer a bad one with a 500.
 */
@Internal
public final class JsonBodyFilter extends OncePerRequestFilter implements Ordered {
    /** Boot's filters that read forms start at -10,000. */
    private static final int ORDER = -10_001;

    private final List<PathPattern> paths;

    public JsonBodyFilter(RouteTable table) {
        paths = table.byPath().keySet().stream()
                .map(PathPatternParser.defaultInstance::parse)
                .toList();
    }

    @Override
    public int getOrder() {
        return ORDER;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        if (request.getContentType() == null) {
            return true;
        }
        try {
            PathContainer path = ServletRequestPathUtils.parse(request).pathWithinApplication();
            return paths.stream().noneMatch(pattern -> pattern.matches(path));
        } catch (IllegalArgumentException notAPathOfOurs) {
            return true;
        }
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public String getContentType() {
                        return MediaType.APPLICATION_JSON_VALUE;
                    }
                },
                response);
    }
}
