package io.tickwire.server.directory;

import io.tickwire.cluster.Node;
import io.tickwire.cluster.RpcMethod;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.StoredSave;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Asks another node whether its build can load all of a room, before the room is stopped to move there. */
final class LoadCheck {
    private static final RpcMethod<Trial, Verdict> TRY = new RpcMethod<>("try-load", Trial.class, Verdict.class);
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** @param checkpoint sent only when the fingerprints differ, so that a move within one build costs no more bytes */
    record Trial(StoredRoom room, long fingerprint, Optional<byte[]> checkpoint) {}

    record Verdict(boolean loads) {}

    private final RoomDirectory directory;
    private final Executor executor;

    /** @param executor for encoding and asking, which a tick may not do */
    LoadCheck(RoomDirectory directory, Executor executor) {
        this.directory = directory;
        this.executor = executor;
        directory.cluster().rpc().answer(TRY, this::answer);
    }

    /** Fails with a {@link io.tickwire.game.Refusal} that says why the node cannot. */
    CompletableFuture<Verdict> check(Room room, Node node) {
        return ask(room, node, Optional.empty())
                .thenCompose(verdict -> verdict.loads
                        ? CompletableFuture.completedFuture(verdict)
                        : room.control()
                                .checkpoint()
                                .thenComposeAsync(state -> ask(room, node, Optional.of(state.get())), executor));
    }

    private CompletableFuture<Verdict> ask(Room room, Node node, Optional<byte[]> checkpoint) {
        RoomSetup setup = room.setup();
        Trial trial = new Trial(StoredRoom.of(setup, Optional.empty()), fingerprint(setup.type()), checkpoint);
        return directory.cluster().rpc().ask(node, TRY, trial, PATIENCE);
    }

    private Verdict answer(Trial trial) {
        if (trial.checkpoint.isEmpty()) {
            return new Verdict(directory
                    .types()
                    .find(trial.room.type())
                    .filter(type -> type.rules().isDurable() && fingerprint(type) == trial.fingerprint)
                    .isPresent());
        }
        directory
                .types()
                .problemWith(trial.room, StoredSave.of(trial.checkpoint.get(), true))
                .ifPresent(problem -> {
                    throw new Refusal(
                            Code.INVALID,
                            "Node " + directory.cluster().settings().nodeId() + " cannot load the room: " + problem);
                });
        return new Verdict(true);
    }

    private static long fingerprint(RoomType type) {
        return type.rules().savedTypes().fingerprint();
    }
}
