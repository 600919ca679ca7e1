package io.tickwire.server;

import io.tickwire.cluster.Node;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.cluster.Topic;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.RoomSetup;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Asks another node whether its build can load all of a room, before the room is stopped to move there. */
final class LoadCheck {
    private static final Topic<Trial, Verdict> TRY = new Topic<>("try-load", Trial.class, Verdict.class);
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** @param checkpoint sent only when the fingerprints differ, so that a move within one build costs no more bytes */
    record Trial(StoredRoom room, long fingerprint, Optional<byte[]> checkpoint) {}

    record Verdict(boolean loads) {}

    private final RoomRegistry registry;
    private final Executor executor;

    /** @param executor for encoding and asking, which a tick may not do */
    LoadCheck(RoomRegistry registry, Executor executor) {
        this.registry = registry;
        this.executor = executor;
        registry.cluster().peers().answer(TRY, this::answer);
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
        return registry.cluster().peers().ask(node, TRY, trial, PATIENCE);
    }

    private Verdict answer(Trial trial) {
        if (trial.checkpoint.isEmpty()) {
            return new Verdict(registry.findType(trial.room.type())
                    .filter(type -> RoomRegistry.isDurable(type) && fingerprint(type) == trial.fingerprint)
                    .isPresent());
        }
        registry.loader().problemWith(trial.room, trial.checkpoint.get()).ifPresent(problem -> {
            throw new Refusal(
                    Code.INVALID,
                    "Node " + registry.cluster().settings().nodeId() + " cannot load the room: " + problem);
        });
        return new Verdict(true);
    }

    private static long fingerprint(RoomType type) {
        return type.rules().savedTypes().fingerprint();
    }
}
