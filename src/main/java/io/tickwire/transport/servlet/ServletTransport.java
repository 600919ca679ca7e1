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
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.util.ClassUtils;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.socket.WebSocketHttpHeaders;
import org.springframework.web.socket.server.support.OriginHandshakeInterceptor;
import org.springframework.web.socket.server.support.WebSocketHttpRequestHandler;
import org.springframework.web.util.WebUtils;

/** Upgrades requests to WebSockets that speak to a {@link StompEndpoint}. */
@Internal
public final class ServletTransport implements HttpRequestHandler {
    private static final boolean TOMCAT_PRESENT = ClassUtils.isPresent(
            "org.apache.coyote.http11.upgrade.InternalHttpUpgradeHandler", ServletTransport.class.getClassLoader());

    private final StompEndpoint endpoint;
    private final Set<TomcatSocket> direct = ConcurrentHashMap.newKeySet();
    private final ServletSessions sessions;
    private final WebSocketHttpRequestHandler handshake;
    private final Origins origins;
    private final boolean compression;

    /** The origins are patterns. Those of the cluster's nodes, and a client that sends none, are always let in. */
    public ServletTransport(StompEndpoint endpoint, List<String> allowedOrigins, boolean compression) {
        this.endpoint = endpoint;
        this.compression = compression;
        sessions = new ServletSessions(endpoint);
        origins = new Origins(allowedOrigins, endpoint::nodeUrls);
        handshake = new WebSocketHttpRequestHandler(sessions);
        // Origins are checked below. With no interceptor, Spring would let in its own alone.
        handshake.setHandshakeInterceptors(List.of(new OriginHandshakeInterceptor(List.of("*"))));
    }

    @Override
    public void handleRequest(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !origins.allow(origin) && !WebUtils.isSameOrigin(new ServletServerHttpRequest(request))) {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
            return;
        }
        if (compression) {
            handshake.handleRequest(request, response);
        } else if (TOMCAT_PRESENT && request.getServletContext().getServerInfo().startsWith("Apache Tomcat")) {
            TomcatUpgrade.handshake(request, response, this::open);
        } else {
            handshake.handleRequest(new WithoutExtensions(request), response);
        }
    }

    private void open(TomcatSocket socket) {
        direct.add(socket);
        CompletableFuture<Void> unused = socket.gone().thenRun(() -> direct.remove(socket));
        socket.start(endpoint);
    }

    /** Closes every connection, and gives them this long to take what is queued for them. */
    public void drain(Duration patience) {
        direct.forEach(socket -> socket.close());
        CompletableFuture.allOf(Stream.concat(
                                Stream.of(sessions.closeAll()), direct.stream().map(socket -> socket.gone()))
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, patience.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        sessions.abortAll();
        direct.forEach(socket -> socket.abort());
    }

    /** A container may read the offer of permessage-deflate from the request itself, past Spring's filter. */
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
