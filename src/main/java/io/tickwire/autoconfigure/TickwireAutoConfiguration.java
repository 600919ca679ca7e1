package io.tickwire.autoconfigure;

import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holdings;
import io.tickwire.game.RoomType;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.RoomFactory;
import io.tickwire.room.Telemetry;
import io.tickwire.server.Authenticator;
import io.tickwire.server.FairCallPool;
import io.tickwire.server.MatchQueue;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.Placement;
import io.tickwire.server.Quotas;
import io.tickwire.server.RoomRegistry;
import io.tickwire.server.RoomSyncService;
import io.tickwire.server.StompEndpoint;
import io.tickwire.transport.netty.NettyTransport;
import io.tickwire.transport.quic.QuicTransport;
import io.tickwire.transport.servlet.ServletTransport;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.security.SecureRandom;
import java.util.concurrent.Executors;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Runs the application's {@link RoomType} beans. Every bean's name starts with {@code tickwire}, and none is of a type
 * that makes one of Boot's own step aside. Exclude this class to switch Tickwire off.
 */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration",
            "org.springframework.boot.security.oauth2.server.resource.autoconfigure.OAuth2ResourceServerAutoConfiguration"
        })
@EnableConfigurationProperties(TickwireProperties.class)
@Import({
    ClusterConfiguration.class,
    JwtConfiguration.class,
    IdentityConfiguration.class,
    LimitsConfiguration.class,
    ServletConfiguration.class,
    NettyConfiguration.class,
    QuicConfiguration.class,
    RecordingConfiguration.class,
    HttpConfiguration.class,
    HostSecurityConfiguration.class,
    MetricsConfiguration.class,
    HealthConfiguration.class
})
public final class TickwireAutoConfiguration {
    TickwireAutoConfiguration(ConfigurableEnvironment environment) {
        StrayProperties.warn(environment);
    }

    /** Static, since it is needed before the first properties of any kind are bound. */
    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static ConfigurationPropertiesBindHandlerAdvisor tickwireSpellings() {
        return Spellings::new;
    }

    @Bean
    @ConditionalOnMissingBean
    Telemetry tickwireTelemetry() {
        return new Telemetry() {};
    }

    @Bean
    @ConditionalOnMissingBean
    FullStateCache tickwireFullStateCache(TickwireProperties properties) {
        return new FullStateCache(properties.limits().cacheSize().toBytes());
    }

    @Bean
    FairCallPool tickwireCallPool(TickwireProperties properties) {
        CustomizableThreadFactory threads = new CustomizableThreadFactory("tickwire-call-");
        threads.setDaemon(true);
        return new FairCallPool(
                Executors.newCachedThreadPool(threads),
                properties.threads().calls(),
                properties.limits().queuedCalls(),
                System::nanoTime);
    }

    @Bean
    @ConditionalOnMissingBean
    RoomFactory tickwireRoomFactory(
            FullStateCache cache, ObjectProvider<Validator> validators, FairCallPool calls, Telemetry telemetry) {
        Validator validator = validators.getIfUnique(
                () -> Validation.buildDefaultValidatorFactory().getValidator());
        return new RoomFactory(cache, validator, calls, telemetry);
    }

    @Bean
    @ConditionalOnMissingBean
    RoomSyncService tickwireRoomSyncService(Telemetry telemetry) {
        return new RoomSyncService(System::nanoTime, telemetry);
    }

    @Bean
    @ConditionalOnMissingBean
    RoomRegistry tickwireRoomRegistry(
            ObjectProvider<RoomType> types,
            RoomFactory factory,
            RoomSyncService sync,
            Cluster cluster,
            Holdings holdings) {
        return new RoomRegistry(types.stream().toList(), factory, sync, new SecureRandom(), cluster, holdings);
    }

    /** Never lazy, like the next two: other nodes ask them before any request has come here. */
    @Bean
    @Lazy(false)
    Placement tickwirePlacement(RoomRegistry registry) {
        return new Placement(registry, System::nanoTime);
    }

    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    Matchmaker tickwireMatchmaker(RoomRegistry registry, Placement placement) {
        return new Matchmaker(registry, placement, System::nanoTime);
    }

    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    MatchQueue tickwireMatchQueue(RoomRegistry registry, Placement placement, Matchmaker matchmaker) {
        return new MatchQueue(registry, placement, matchmaker, System::nanoTime);
    }

    @Bean
    @ConditionalOnMissingBean
    StompEndpoint tickwireStompEndpoint(
            RoomRegistry registry,
            Authenticator authenticator,
            Quotas quotas,
            Telemetry telemetry,
            TickwireProperties properties) {
        TickwireProperties.Timeouts timeouts = properties.timeouts();
        StompEndpoint.Settings settings = new StompEndpoint.Settings(
                properties.limits().connections(), timeouts.connect(), timeouts.heartBeat(), timeouts.stall());
        return new StompEndpoint(registry, authenticator, telemetry, System::nanoTime, settings, quotas);
    }

    @Bean
    NodeLifecycle tickwireLifecycle(
            RoomRegistry registry,
            RoomSyncService sync,
            StompEndpoint endpoint,
            FairCallPool calls,
            Membership membership,
            ObjectProvider<ServletTransport> transport,
            ObjectProvider<NettyTransport> listener,
            ObjectProvider<QuicTransport> quic,
            TickwireProperties properties) {
        return new NodeLifecycle(
                registry,
                sync,
                endpoint,
                calls,
                membership,
                patience -> transport.ifAvailable(open -> open.drain(patience)),
                listener.getIfAvailable(),
                quic.getIfAvailable(),
                properties);
    }
}
