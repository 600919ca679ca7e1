package io.tickwire.actuate;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Holdings;
import io.tickwire.server.Custody;
import java.util.List;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/** Down while the store fails, and says why. It never asks the store, so it answers at once when that hangs. */
@Internal
public record StorageHealth(Cluster cluster, Holdings holdings, Custody custody) implements HealthIndicator {
    @Override
    public Health health() {
        // In the description, which shows even where details do not.
        Health.Builder health = cluster.storage()
                .problem()
                .map(problem -> Health.status(new Status(Status.DOWN.getCode(), "Storage has failed: " + problem))
                        .withDetail("problem", problem))
                .orElseGet(Health::up)
                .withDetail("node", cluster.settings().nodeId())
                .withDetail("nodes", cluster.others().size() + 1)
                .withDetail("draining", cluster.isDraining());
        name(health, "unreadable", custody.unreadable());
        name(health, "unsaved", holdings.unsaved());
        return health.build();
    }

    private static void name(Health.Builder health, String detail, List<String> rooms) {
        if (!rooms.isEmpty()) {
            health.withDetail(detail, TickWatch.firstOf(rooms));
        }
    }
}
