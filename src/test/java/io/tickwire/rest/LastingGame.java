package io.tickwire.rest;

import io.tickwire.game.RoomType;
import io.tickwire.server.Published;
import io.tickwire.server.persistence.Village;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;

/** The village's houses, and an application that listens to some of what they publish. */
class LastingGame {
    /** Has the room publish an {@link Order} and a {@link Rumour}. */
    record Announce(String text) {}

    record Order(String text) {}

    /** Nobody listens for it. */
    record Rumour(String text) {}

    /** Its handler throws. */
    record Curse(String text) {}

    final List<Published<Order>> orders = new CopyOnWriteArrayList<>();
    final List<Published<Village.Finished>> finished = new CopyOnWriteArrayList<>();

    @Bean
    RoomType house() {
        return Village.house()
                .emptyTimeout(Duration.ofMillis(500))
                .message(Announce.class, (world, announce) -> {
                    world.publish(new Order(announce.text));
                    world.publish(new Rumour(announce.text));
                })
                .message(Curse.class, (world, curse) -> {
                    throw new IllegalStateException(curse.text);
                })
                .build();
    }

    /** Fails at each order the first time. */
    @EventListener
    void onOrder(Published<Order> order) {
        boolean first = !orders.contains(order);
        orders.add(order);
        if (first) {
            throw new IllegalStateException("The shop is shut");
        }
    }

    @EventListener
    void onFinished(Published<Village.Finished> result) {
        finished.add(result);
    }

    /** As a logger would. It must not count as having taken a record. */
    @EventListener
    void onAnything(ApplicationEvent event) {}
}
