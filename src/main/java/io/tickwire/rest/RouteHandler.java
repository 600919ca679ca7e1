package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.room.context.Telemetry;
import io.tickwire.server.Authenticator;
import io.tickwire.server.limits.OverLimit;
import io.tickwire.server.limits.Quotas;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.util.StreamUtils;

/** Takes a request from its token to its answer. No exception gets past it to the host's error handling. */
@Internal
public final class RouteHandler {
    private static final System.Logger LOG = System.getLogger(RouteHandler.class.getName());

    /** Throws a {@link Refusal} unless the token is an admin's. */
    @FunctionalInterface
    public interface AdminCheck {
        void check(String token);
    }

    private final Authenticator players;
    private final AdminCheck admins;
    private final GameAddress address;
    private final Quotas quotas;
    private final Proxies proxies;
    private final Telemetry telemetry;

    public RouteHandler(
            Authenticator players,
            AdminCheck admins,
            GameAddress address,
            Quotas quotas,
            Proxies proxies,
            Telemetry telemetry) {
        this.quotas = quotas;
        this.proxies = proxies;
        this.players = players;
        this.admins = admins;
        this.address = address;
        this.telemetry = telemetry;
    }

    /** The routes are those of the request's path: none if it is unknown. */
    void serve(Route.Caller caller, List<Route> routes, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        try {
            InetAddress client = proxies.clientOf(request);
            write(answer(authenticate(caller, client, request), client, routes, request), response);
        } catch (OverLimit limit) {
            write(Reply.refusing(limit.refusal(), HttpHeaders.RETRY_AFTER, Long.toString(limit.seconds())), response);
        } catch (Refusal refusal) {
            write(refusal, response);
        } catch (StorageFailure failure) {
            write(StorageFailure.refusal(), response);
        } catch (RuntimeException failure) {
            LOG.log(Level.ERROR, "An HTTP request failed", failure);
            write(new Refusal(Code.INTERNAL_ERROR, "The request failed on the server; its log says why"), response);
        }
    }

    private @Nullable Identity authenticate(Route.Caller caller, InetAddress client, HttpServletRequest request) {
        if (caller == Route.Caller.ANYONE) {
            return null;
        }
        String token = Bearer.tokenIn(request.getHeader(HttpHeaders.AUTHORIZATION), caller);
        try {
            if (caller == Route.Caller.PLAYER) {
                return quotas.tryToken(token, client, () -> players.authenticate(token));
            }
            quotas.tryToken(token, client, () -> {
                admins.check(token);
                return true;
            });
            return null;
        } catch (Refusal refusal) {
            throw Bearer.refused(token, refusal);
        }
    }

    private Reply answer(
            @Nullable Identity player, InetAddress client, List<Route> routes, HttpServletRequest request) {
        if (routes.isEmpty()) {
            String path = request.getRequestURI();
            throw new Refusal(
                    Problem.NOT_FOUND,
                    "There is no route " + Json.quoted(path)
                            + (path.endsWith("/") ? "; no route ends with a slash" : ""));
        }
        String method = HttpMethod.HEAD.matches(request.getMethod()) ? "GET" : request.getMethod();
        for (Route route : routes) {
            if (route.method().matches(method)) {
                return route.handler().apply(new Call(request, route, player, client, address));
            }
        }
        String allowed = routes.stream().map(route -> route.method().name()).collect(Collectors.joining(", "));
        return Reply.refusing(
                new Refusal(Problem.METHOD_NOT_ALLOWED, "This path takes " + allowed + ", not " + Json.quoted(method)),
                HttpHeaders.ALLOW,
                allowed);
    }

    private void write(Refusal refusal, HttpServletResponse response) throws IOException {
        Problem problem = Problem.of(refusal);
        if (problem.status() == HttpServletResponse.SC_UNAUTHORIZED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"tickwire\"");
        }
        write(Reply.of(problem.status(), problem), response);
    }

    private void write(Reply reply, HttpServletResponse response) throws IOException {
        Record body = reply.body();
        // First, so that a body that cannot be written leaves the response free for a problem.
        byte[] bytes = body == null || body instanceof Reply.Bytes ? null : Json.write(body);
        response.setStatus(reply.status());
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        reply.headers().forEach(response::setHeader);
        if (body instanceof Problem problem) {
            telemetry.refused(problem.code());
        }
        if (bytes != null) {
            response.setContentType(
                    body instanceof Problem
                            ? MediaType.APPLICATION_PROBLEM_JSON_VALUE
                            : MediaType.APPLICATION_JSON_VALUE);
            response.setContentLength(bytes.length);
            response.getOutputStream().write(bytes);
        } else if (body instanceof Reply.Bytes streamed) {
            stream(streamed, response);
        }
    }

    private static void stream(Reply.Bytes body, HttpServletResponse response) {
        try (InputStream source = body.source()) {
            response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
            response.setContentLengthLong(body.length());
            StreamUtils.copyRange(source, response.getOutputStream(), 0, body.length() - 1);
        } catch (IOException e) {
            if (!response.isCommitted()) {
                response.reset();
                throw new UncheckedIOException(e);
            }
            LOG.log(Level.DEBUG, "A download broke off", e);
        }
    }
}
