package io.tickwire.autoconfigure;

import io.tickwire.admin.AdminRoutes;
import io.tickwire.admin.NodeRoutes;
import io.tickwire.admin.RecordingRoutes;
import io.tickwire.autoconfigure.properties.TickwireProperties;
import io.tickwire.lobby.MatchRoutes;
import io.tickwire.lobby.TypeRoutes;
import io.tickwire.recording.Archive;
import io.tickwire.rest.Forwarding;
import io.tickwire.rest.GameAddress;
import io.tickwire.rest.JsonBodyFilter;
import io.tickwire.rest.OpenApiRoutes;
import io.tickwire.rest.Proxies;
import io.tickwire.rest.Route;
import io.tickwire.rest.RouteHandler;
import io.tickwire.rest.RouteTable;
import io.tickwire.room.context.Telemetry;
import io.tickwire.security.AdminAccess;
import io.tickwire.security.GuestTokens;
import io.tickwire.security.LoginRoutes;
import io.tickwire.server.Authenticator;
import io.tickwire.server.LiveRecordings;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.server.directory.RoomOwnership;
import io.tickwire.server.limits.Quotas;
import io.tickwire.server.matchmaking.MatchQueue;
import io.tickwire.server.matchmaking.Placement;
import io.tickwire.server.scheduling.TickScheduler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** The HTTP routes, and their description if the application has springdoc. */
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Import(HttpConfiguration.Description.class)
final class HttpConfiguration {
    @Bean
    RouteHandler tickwireExchanges(
            Authenticator players,
            AdminAccess admins,
            Quotas quotas,
            Proxies proxies,
            Telemetry telemetry,
            Matchmaker matchmaker,
            ObjectProvider<GameAddress.Listener> listener,
            TickwireProperties properties) {
        GameAddress address = new GameAddress(
                properties.node().publicUrl(), properties.websocket().path(), listener.getIfAvailable());
        matchmaker.locateBy(address::seenByCurrentRequest);
        return new RouteHandler(players, admins::check, address, quotas, proxies, telemetry);
    }

    @Bean
    RouteTable tickwireRouteTable(
            RouteHandler exchanges,
            ObjectProvider<GuestTokens> guests,
            Matchmaker matchmaker,
            MatchQueue queue,
            RoomDirectory directory,
            TickScheduler scheduler,
            Placement placement,
            RoomOwnership ownership,
            LiveRecordings recordings,
            Archive archive,
            Quotas quotas,
            TickwireProperties properties) {
        GuestTokens tokens = guests.getIfAvailable();
        List<Route> routes = new ArrayList<>();
        routes.addAll(new LoginRoutes(tokens == null ? null : new SignedGuests(tokens), quotas).routes());
        routes.addAll(new MatchRoutes(matchmaker, queue, quotas).routes());
        routes.addAll(new TypeRoutes(directory).routes());
        routes.addAll(new AdminRoutes(directory, scheduler, placement, ownership).routes());
        routes.addAll(new NodeRoutes(directory.cluster(), ownership).routes());
        routes.addAll(new RecordingRoutes(directory, recordings, archive).routes());
        return new RouteTable(
                properties.api().path(),
                Forwarding.among(directory.cluster(), routes),
                exchanges,
                properties.allowedOrigins());
    }

    @Bean
    SimpleUrlHandlerMapping tickwireRouteMapping(RouteTable table) {
        return table.knownPaths();
    }

    @Bean
    SimpleUrlHandlerMapping tickwireUnknownRouteMapping(RouteTable table) {
        return table.unknownPaths();
    }

    @Bean
    JsonBodyFilter tickwireJsonBodyFilter(RouteTable table) {
        return new JsonBodyFilter(table);
    }

    @Bean
    SmartInitializingSingleton tickwireRouteCheck(RouteTable table, ObjectProvider<RequestMappingHandlerMapping> host) {
        return () -> table.checkApartFrom(host.stream()
                .flatMap(mapping -> mapping.getHandlerMethods().keySet().stream())
                .flatMap(route -> route.getPatternValues().stream())
                .toList());
    }

    private record SignedGuests(GuestTokens tokens) implements LoginRoutes.Guests {
        @Override
        public LoginRoutes.Guest issue(@Nullable String name) {
            return guest(tokens.issue(name));
        }

        @Override
        public LoginRoutes.Guest renew(String token) {
            return guest(tokens.renew(token));
        }

        private static LoginRoutes.Guest guest(GuestTokens.Issued issued) {
            return new LoginRoutes.Guest(
                    issued.identity().id(),
                    issued.token(),
                    issued.identity().name(),
                    issued.lifetime().toSeconds());
        }
    }

    @ConditionalOnClass(name = "org.springdoc.core.customizers.OpenApiCustomizer")
    static final class Description {
        @Bean
        OpenApiRoutes tickwireOpenApiRoutes(RouteTable table) {
            return new OpenApiRoutes(table);
        }
    }
}
