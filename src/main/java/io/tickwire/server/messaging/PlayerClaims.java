package io.tickwire.server.messaging;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.PlayerStore;
import io.tickwire.cluster.RpcMethod;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.room.context.PlayerClaim;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.server.directory.RoomDirectory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Passes a player's data from the room that holds it to one that needs it, on any node. Safe for any thread. */
@Internal
public final class PlayerClaims {
    private static final RpcMethod<Release, RpcMethod.Nothing> RELEASE =
            new RpcMethod<>("release-player", Release.class, RpcMethod.Nothing.class);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Each but the first has met a player who joined again meanwhile. */
    private static final int ATTEMPTS_TO_ERASE = 3;

    record Release(String roomId, String playerId, long token, Reason reason) {}

    private final RoomDirectory directory;
    private final Cluster cluster;
    private final Executor executor;

    /** @param executor for the steps that block */
    public PlayerClaims(RoomDirectory directory, Executor executor) {
        this.directory = directory;
        cluster = directory.cluster();
        this.executor = executor;
        cluster.rpc()
                .answerLater(
                        RELEASE,
                        release -> directory
                                .get(release.roomId)
                                .control()
                                .releasePlayer(release.playerId, release.token, release.reason)
                                .thenApply(saved -> new RpcMethod.Nothing()));
    }

    public CompletableFuture<PlayerClaim> claim(RoomSetup room, Identity player) {
        Supplier<PlayerClaim> attempt = () -> cluster.read(() -> cluster.store()
                        .players()
                        .claim(cluster.settings().nodeId(), room.id(), room.epoch(), player.id(), player.name()))
                .orElseThrow(Cluster::roomInTransit);
        Reason elsewhere = new Reason(Reason.REPLACED, "You have joined another room");
        return blocking(attempt)
                .thenCompose(claim ->
                        claim instanceof PlayerClaim.Held held && !held.roomId().equals(room.id())
                                ? release(new Release(held.roomId(), player.id(), held.token(), elsewhere))
                                        .thenApplyAsync(released -> attempt.get(), executor)
                                : CompletableFuture.completedFuture(claim));
    }

    /** Ends the player's seat first, if they have one. */
    public CompletableFuture<Void> erase(String playerId) {
        return erase(playerId, ATTEMPTS_TO_ERASE);
    }

    private CompletableFuture<Void> erase(String playerId, int attempts) {
        PlayerStore players = cluster.store().players();
        return blocking(() -> cluster.read(() ->
                        players.erase(playerId) ? Optional.<PlayerStore.StoredPlayer>empty() : players.find(playerId)))
                .thenCompose(held -> {
                    if (held.isEmpty()) {
                        return CompletableFuture.completedFuture(null);
                    } else if (attempts == 0) {
                        throw new Refusal(Code.BUSY, "A room still holds the player; try again");
                    }
                    return held.get()
                            .roomId()
                            .map(roomId -> release(new Release(
                                    roomId,
                                    playerId,
                                    held.get().token(),
                                    new Reason(Reason.KICKED, "Your data has been erased"))))
                            .orElseGet(() -> CompletableFuture.completedFuture(null))
                            .thenCompose(released -> erase(playerId, attempts - 1));
                });
    }

    /** Whether it has worked is for the store to say, so it never fails. */
    private CompletableFuture<Void> release(Release release) {
        return blocking(() -> directory.ownerOf(release.roomId))
                .thenCompose(owner -> cluster.rpc().ask(owner, RELEASE, release, PATIENCE))
                .handle((done, failure) -> null);
    }

    /** Unlike {@code supplyAsync}, this fails the future and not the caller's tick if the executor has too much. */
    private <T> CompletableFuture<T> blocking(Supplier<T> step) {
        return CompletableFuture.completedFuture(step).thenApplyAsync(Supplier::get, executor);
    }
}
