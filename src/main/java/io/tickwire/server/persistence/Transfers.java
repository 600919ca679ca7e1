package io.tickwire.server.persistence;

import io.tickwire.cluster.NodeRpc;
import io.tickwire.cluster.RpcMethod;
import io.tickwire.game.Identity;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.directory.RoomDirectory;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Finds a player who is to be transferred a seat, in a room that would admit them. */
final class Transfers {
    private static final RpcMethod<Admission, RpcMethod.Nothing> WOULD_ADMIT =
            new RpcMethod<>("would-admit", Admission.class, RpcMethod.Nothing.class);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int MOST_ROOMS = 8;

    record Admission(String roomId, Identity player) {}

    private final RoomDirectory directory;
    private final Matchmaker matchmaker;
    private final Executor executor;

    Transfers(RoomDirectory directory, Matchmaker matchmaker, Executor executor) {
        this.directory = directory;
        this.matchmaker = matchmaker;
        this.executor = executor;
        directory
                .cluster()
                .rpc()
                .answerLater(
                        WOULD_ADMIT,
                        asked -> directory
                                .get(asked.roomId)
                                .control()
                                .wouldAdmit(asked.player)
                                .thenApply(admitted -> new RpcMethod.Nothing()));
    }

    CompletableFuture<String> reserve(Identity player, MatchRequest request, String from) {
        return reserve(player, request, from, new HashSet<>())
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(NodeRpc.refusalFor(failure)));
    }

    /** By type, a room that refuses the player is passed over for the next, as in a client's own join. */
    private CompletableFuture<String> reserve(Identity player, MatchRequest request, String from, Set<String> tried) {
        return CompletableFuture.completedFuture(request)
                .thenApplyAsync(to -> matchmaker.match(player, to).roomId(), executor)
                .thenCompose(roomId -> {
                    if (roomId.equals(from)) {
                        throw new Refusal(Code.INVALID, "The player is in that room already");
                    }
                    boolean mayGoOn =
                            request.by() == MatchRequest.By.TYPE && tried.add(roomId) && tried.size() < MOST_ROOMS;
                    return directory
                            .cluster()
                            .rpc()
                            .ask(directory.ownerOf(roomId), WOULD_ADMIT, new Admission(roomId, player), PATIENCE)
                            .thenApply(admitted -> roomId)
                            .exceptionallyCompose(refusal -> mayGoOn
                                    ? reserve(player, request, from, tried)
                                    : CompletableFuture.failedFuture(refusal));
                });
    }
}
