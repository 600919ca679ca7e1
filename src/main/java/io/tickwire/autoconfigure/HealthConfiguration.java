package io.tickwire.autoconfigure;

import io.tickwire.actuate.AvailabilityMonitor;
import io.tickwire.actuate.StorageHealth;
import io.tickwire.actuate.TickHealth;
import io.tickwire.autoconfigure.properties.TickwireProperties;
import io.tickwire.cluster.Cluster;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.server.directory.RoomOwnership;
import io.tickwire.server.scheduling.TickScheduler;
import java.time.Duration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ApplicationAvailabilityBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Health and the probes, for a host that has the actuator. */
@ConditionalOnClass(HealthIndicator.class)
final class HealthConfiguration {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(500);

    @Bean
    @ConditionalOnEnabledHealthIndicator("tickwire")
    @ConditionalOnMissingBean(name = "tickwireHealthIndicator")
    TickHealth tickwireHealthIndicator(TickScheduler scheduler, TickwireProperties properties) {
        return new TickHealth(() -> scheduler.stuckRooms(properties.timeouts().stuckTick()));
    }

    @Bean
    @ConditionalOnEnabledHealthIndicator("tickwire")
    @ConditionalOnMissingBean(name = "tickwireStorageHealthIndicator")
    StorageHealth tickwireStorageHealthIndicator(RoomDirectory directory, RoomOwnership ownership) {
        return new StorageHealth(directory, ownership);
    }

    /** On a thread of its own, since the host's listeners run on it. */
    @Bean
    @Lazy(false)
    @ConditionalOnEnabledHealthIndicator("tickwire")
    PeriodicTask tickwireAvailabilityMonitor(
            TickScheduler scheduler,
            Cluster cluster,
            TickwireProperties properties,
            ObjectProvider<ApplicationAvailability> availability,
            ApplicationEventPublisher events) {
        AvailabilityMonitor monitor = new AvailabilityMonitor(
                () -> scheduler.stuckRooms(properties.timeouts().stuckTick()),
                cluster::isReady,
                availability.getIfAvailable(ApplicationAvailabilityBean::new),
                events);
        cluster.onDrain(monitor::check);
        return new PeriodicTask("tickwire-watch", WATCH_INTERVAL, monitor::check);
    }
}
