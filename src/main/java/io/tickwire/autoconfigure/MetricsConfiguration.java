package io.tickwire.autoconfigure;

import io.micrometer.core.instrument.MeterRegistry;
import io.tickwire.actuate.MeteredTelemetry;
import io.tickwire.actuate.NodeGauges;
import io.tickwire.actuate.StuckGauges;
import io.tickwire.cluster.Cluster;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.context.Telemetry;
import io.tickwire.server.connection.StompEndpoint;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.server.directory.RoomOwnership;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Meters, for a host that has a registry. */
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean(MeterRegistry.class)
final class MetricsConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Telemetry tickwireMeteredTelemetry(MeterRegistry registry) {
        return new MeteredTelemetry(registry);
    }

    @Bean
    @ConditionalOnMissingBean
    NodeGauges tickwireGauges(
            RoomDirectory rooms, StompEndpoint endpoint, FullStateCache cache, RoomOwnership ownership) {
        return new NodeGauges(rooms, endpoint, cache, ownership);
    }

    @Bean
    StuckGauges tickwireStuckGauges(Cluster cluster) {
        return new StuckGauges(cluster.store());
    }

    @Bean
    @Lazy(false)
    PeriodicTask tickwireStuckCounter(StuckGauges gauges) {
        return new PeriodicTask("tickwire-metrics", StuckGauges.INTERVAL, gauges::count);
    }
}
