package io.tickwire.lobby;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.RateLimit;
import io.tickwire.rest.Call;
import io.tickwire.rest.Reply;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.springframework.http.HttpHeaders;

/** Limits how often each player calls a route. A minute's worth may come at once. */
final class Throttle {
    private static final int MAX_PLAYERS = 100_000;

    private final int perMinute;
    private final LongSupplier clock;
    private final Cache<String, RateLimit> buckets;

    Throttle(int perMinute, LongSupplier clock) {
        this.perMinute = perMinute;
        this.clock = clock;
        // A bucket left alone for a minute is full again, so forgetting it changes nothing.
        buckets = Caffeine.newBuilder()
                .ticker(clock::getAsLong)
                .expireAfterAccess(Duration.ofMinutes(1))
                .maximumSize(MAX_PLAYERS)
                .build();
    }

    Function<Call, Reply> around(Function<Call, Reply> handler) {
        return call -> admits(call.player().id())
                ? handler.apply(call)
                : Reply.refusing(
                        new Refusal(Code.RATE_LIMITED, "More than " + perMinute + " such calls a minute"),
                        HttpHeaders.RETRY_AFTER,
                        Long.toString((long) Math.ceil(60.0 / perMinute)));
    }

    boolean admits(String playerId) {
        RateLimit bucket = buckets.get(playerId, id -> new RateLimit(perMinute / 60.0, perMinute, clock.getAsLong()));
        synchronized (bucket) {
            return bucket.tryTake(1, clock.getAsLong());
        }
    }
}
