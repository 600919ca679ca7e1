package io.tickwire.transport.servlet;

import io.tickwire.Internal;
import io.tickwire.rest.Origins;
import io.tickwire.rest.Proxies;
import io.tickwire.server.connection.StompEndpoint;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.util.ClassUtils;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.socket.WebSocketHandler;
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
    private final Proxies proxies;
    private final boolean compression;

    /** The origins are patterns. Those of the cluster's nodes, and a client that sends none, are always let in. */
    public ServletTransport(StompEndpoint endpoint, Proxies proxies, List<String> allowedOrigins, boolean compression) {
        this.proxies = proxies;
        this.endpoint = endpoint;
        this.compression = compression;
        sessions = new ServletSessions(endpoint);
        origins = new Origins(allowedOrigins, endpoint::nodeUrls);
        handshake = new WebSocketHttpRequestHandler(sessions);
        // Origins are checked below. With no interceptor, Spring would let in its own alone.
        handshake.setHandshakeInterceptors(List.of(new AnyOrigin()));
    }

    @Override
    public void handleRequest(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !WebUtils.isSameOrigin(new ServletServerHttpRequest(request)) && !origins.allow(origin)) {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
            return;
        }
        InetAddress client = proxies.clientOf(request);
        request.setAttribute(ServletSessions.CLIENT, client);
        if (compression) {
            handshake.handleRequest(request, response);
        } else if (TOMCAT_PRESENT && request.getServletContext().getServerInfo().startsWith("Apache Tomcat")) {
            TomcatUpgrade.handshake(request, response, socket -> open(socket, client));
        } else {
            handshake.handleRequest(new WithoutExtensions(request), response);
        }
    }

    private void open(TomcatSocket socket, InetAddress client) {
        direct.add(socket);
        CompletableFuture<Void> unused = socket.gone().thenRun(() -> direct.remove(socket));
        socket.start(endpoint, client);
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

    /** It also passes the client's address on to the session. */
    private static final class AnyOrigin extends OriginHandshakeInterceptor {
        @Override
        public boolean beforeHandshake(
                ServerHttpRequest request,
                ServerHttpResponse response,
                WebSocketHandler handler,
                Map<String, Object> attributes) {
            attributes.put(
                    ServletSessions.CLIENT,
                    ((ServletServerHttpRequest) request).getServletRequest().getAttribute(ServletSessions.CLIENT));
            return true;
        }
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
