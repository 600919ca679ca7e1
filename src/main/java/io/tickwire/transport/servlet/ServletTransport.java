package io.tickwire.transport.servlet;

import io.tickwire.Internal;
import io.tickwire.rest.Origins;
import io.tickwire.server.StompEndpoint;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.socket.WebSocketHttpHeaders;
import org.springframework.web.socket.server.support.WebSocketHttpRequestHandler;
import org.springframework.web.util.WebUtils;

/** Upgrades requests to WebSockets that speak to a {@link StompEndpoint}. */
@Internal
public final class ServletTransport implements HttpRequestHandler {
    private final ServletSessions sessions;
    private final WebSocketHttpRequestHandler handshake;
    private final Origins origins;
    private final boolean compression;

    /** The origins are patterns. Those of the cluster's nodes, and a client that sends none, are always let in. */
    public ServletTransport(StompEndpoint endpoint, List<String> allowedOrigins, boolean compression) {
        this.compression = compression;
        sessions = new ServletSessions(endpoint);
        origins = new Origins(allowedOrigins, endpoint::nodeUrls);
        handshake = new WebSocketHttpRequestHandler(sessions);
    }

    @Override
    public void handleRequest(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !origins.allow(origin) && !WebUtils.isSameOrigin(new ServletServerHttpRequest(request))) {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
            return;
        }
        handshake.handleRequest(compression ? request : new WithoutExtensions(request), response);
    }

    /** Closes every connection, and gives them this long to take what is queued for them. */
    public void drain(Duration patience) {
        sessions.closeAll()
                .completeOnTimeout(null, patience.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        sessions.abortAll();
    }

    /** Tomcat reads the offer of permessage-deflate from the request itself, past Spring's filter, and accepts it. */
    private static final class WithoutExtensions extends HttpServletRequestWrapper {
        WithoutExtensions(HttpServletRequest request) {
            super(request);
        }

        @Override
        public @Nullable String getHeader(String name) {
            return isOffer(name) ? null : super.getHeader(name);
        }

        @Override
        public Enumeration<String> getHeaders(String name) {
            return isOffer(name) ? Collections.emptyEnumeration() : super.getHeaders(name);
        }

        private static boolean isOffer(String header) {
            return header.equalsIgnoreCase(WebSocketHttpHeaders.SEC_WEBSOCKET_EXTENSIONS);
        }
    }
}
