package io.tickwire.autoconfigure;

import io.tickwire.rest.GameAddress;
import io.tickwire.rest.Proxies;
import io.tickwire.server.StompEndpoint;
import io.tickwire.transport.netty.NettyTransport;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The game endpoint on a port of its own. */
@Conditional(NettyConfiguration.PortIsSet.class)
final class NettyConfiguration {
    private static final System.Logger LOG = System.getLogger(NettyConfiguration.class.getName());
    private static final String LOCAL_PORT = "local.tickwire.netty.port";

    /** An empty value counts as none, so that a variable can switch the listener off. */
    static final class PortIsSet implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return !context.getEnvironment()
                    .getProperty("tickwire.netty.port", "")
                    .isBlank();
        }
    }

    @Bean
    NettyTransport tickwireNettyTransport(
            StompEndpoint endpoint,
            Proxies proxies,
            TickwireProperties properties,
            ObjectProvider<SslBundles> bundles,
            ConfigurableEnvironment environment) {
        TickwireProperties.Netty netty = properties.netty();
        String bundle = netty.sslBundle();
        InetAddress host = Binder.get(environment)
                .bind("server.address", InetAddress.class)
                .orElse(null);
        NettyTransport transport = new NettyTransport(
                endpoint,
                new NettyTransport.Settings(
                        new InetSocketAddress(host, Objects.requireNonNull(netty.port())),
                        properties.websocket().path(),
                        properties.allowedOrigins(),
                        proxies,
                        () -> environment.getProperty("local.server.port", Integer.class, -1),
                        bundle == null ? null : bundles.getObject().getBundle(bundle),
                        Objects.requireNonNullElse(
                                netty.threads(), Runtime.getRuntime().availableProcessors()),
                        netty.epoll()));
        if (bundle != null) {
            bundles.getObject().addBundleUpdateHandler(bundle, transport::reload);
        }
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource("tickwire.ports", Map.of(LOCAL_PORT, transport.port())));
        LOG.log(
                Level.INFO,
                "Tickwire listens on port " + transport.port() + " (" + (bundle == null ? "ws" : "wss") + ", "
                        + (transport.usesEpoll() ? "epoll" : "NIO") + ")");
        return transport;
    }

    @Bean
    GameAddress.Listener tickwireListenerAddress(NettyTransport transport, TickwireProperties properties) {
        return new GameAddress.Listener(
                transport.port(), transport.isSecure(), properties.netty().publicUrl());
    }
}
