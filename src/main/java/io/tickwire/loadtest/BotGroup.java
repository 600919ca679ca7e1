package io.tickwire.loadtest;

import io.tickwire.protocol.ServerMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The bots that one thread drives. Its methods may be called on any thread; its fields are for its bots. */
final class BotGroup {
    static final Duration PAUSE = Duration.ofMillis(1);

    Measurements measured = new Measurements();
    volatile ServerMessage.@Nullable Welcome welcome;

    private final List<Bot> bots = new ArrayList<>();
    private final LongSupplier clock;
    private volatile @Nullable RuntimeException failure;
    private long sweptAt;

    BotGroup(LongSupplier clock) {
        this.clock = clock;
        sweptAt = clock.getAsLong();
    }

    synchronized void add(Bot bot) {
        bots.add(bot);
    }

    /** Steps each bot that has something to do. No bot waits for longer than from one sweep to the next. */
    synchronized void sweep() {
        long now = clock.getAsLong();
        Measurements.weigh(measured.lag, now - sweptAt - PAUSE.toNanos(), now - sweptAt);
        sweptAt = now;
        for (Bot bot : bots) {
            if (bot.isDue(now)) {
                try {
                    bot.step(clock.getAsLong());
                } catch (RuntimeException e) {
                    failure = e;
                }
            }
        }
    }

    /** What no bot can get past, such as an input that does not fit the room. */
    Optional<RuntimeException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Hands over what has been measured since the last call. */
    synchronized Measurements drain(boolean last) {
        long now = clock.getAsLong();
        bots.forEach(bot -> bot.settle(now, last));
        Measurements full = measured;
        measured = new Measurements();
        return full;
    }

    synchronized int count(Predicate<Bot> which) {
        return (int) bots.stream().filter(which).count();
    }

    synchronized void forEach(Consumer<Bot> action) {
        bots.forEach(action);
    }
}
