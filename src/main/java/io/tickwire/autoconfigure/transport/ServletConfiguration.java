package io.tickwire.autoconfigure.transport;

import io.tickwire.Internal;
import io.tickwire.autoconfigure.properties.TickwireProperties;
import io.tickwire.rest.Proxies;
import io.tickwire.server.connection.StompEndpoint;
import io.tickwire.transport.servlet.ServletTransport;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/** The game endpoint. It has a handler mapping of its own, so the host's WebSocket set-up never meets it. */
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Internal
public final class ServletConfiguration {
    /** Ahead of controllers, since a single-page application's catch-all route would take the handshake. */
    private static final int ORDER = -2;

    @Bean
    @ConditionalOnMissingBean
    ServletTransport tickwireServletTransport(StompEndpoint endpoint, Proxies proxies, TickwireProperties properties) {
        return new ServletTransport(
                endpoint,
                proxies,
                properties.allowedOrigins(),
                properties.websocket().compression());
    }

    @Bean
    SimpleUrlHandlerMapping tickwireWebSocketMapping(ServletTransport transport, TickwireProperties properties) {
        return new SimpleUrlHandlerMapping(Map.of(properties.websocket().path(), transport), ORDER);
    }

    /** Many hosts have a broker at /ws already, and ours would hide it without a word. */
    @Bean
    SmartInitializingSingleton tickwireWebSocketPathCheck(
            ObjectProvider<AbstractUrlHandlerMapping> mappings, TickwireProperties properties) {
        String path = properties.websocket().path();
        return () -> {
            if (mappings.stream()
                    .flatMap(mapping -> Stream.of(path, path + "/**").map(mapping.getHandlerMap()::get))
                    .anyMatch(handler -> handler != null && !(handler instanceof ServletTransport))) {
                throw new IllegalStateException(
                        "The application has its own endpoint at " + path + "; set tickwire.websocket.path to another");
            }
        };
    }
}
