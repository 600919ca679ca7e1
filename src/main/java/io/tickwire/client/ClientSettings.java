package io.tickwire.client;

import io.tickwire.Internal;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.MatchRequest;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * What a {@link ClientRoom} takes from its surroundings. The test kit supplies virtual ones.
 *
 * @param lobby asks matchmaking without blocking or throwing
 * @param renewToken runs in each poll, since a connection can outlast its token; it does not block
 */
@Internal
public record ClientSettings(
        Transport transport,
        Supplier<String> token,
        List<Class<? extends Record>> components,
        LongSupplier clock,
        Random jitter,
        Function<MatchRequest, CompletableFuture<Match>> lobby,
        TransportPreference preference,
        Runnable renewToken) {
    /** For a client whose token is not renewed. */
    public ClientSettings(
            Transport transport,
            Supplier<String> token,
            List<Class<? extends Record>> components,
            LongSupplier clock,
            Random jitter,
            Function<MatchRequest, CompletableFuture<Match>> lobby,
            TransportPreference preference) {
        this(transport, token, components, clock, jitter, lobby, preference, () -> {});
    }

    /** For a client that has only the one transport. */
    public ClientSettings(
            Transport transport,
            Supplier<String> token,
            List<Class<? extends Record>> components,
            LongSupplier clock,
            Random jitter,
            Function<MatchRequest, CompletableFuture<Match>> lobby) {
        this(transport, token, components, clock, jitter, lobby, TransportPreference.webSocket());
    }

    /** For a client that has no lobby to ask. */
    public ClientSettings(
            Transport transport,
            Supplier<String> token,
            List<Class<? extends Record>> components,
            LongSupplier clock,
            Random jitter) {
        this(
                transport,
                token,
                components,
                clock,
                jitter,
                request -> CompletableFuture.failedFuture(new Refusal(Code.UNAVAILABLE, "There is no lobby")));
    }
}
