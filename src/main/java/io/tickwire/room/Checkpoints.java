package io.tickwire.room;

import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Durability;
import io.tickwire.game.RoomState;
import io.tickwire.game.Rules;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.Epochs;
import io.tickwire.save.Retiming;
import io.tickwire.save.SavedWorld;
import io.tickwire.schema.Packer;
import io.tickwire.schema.WireException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Saves a room when that is due, and loads it. Saving copies no world and encodes nothing on the tick. */
final class Checkpoints {
    private static final int PER_SECOND = 2;

    private final Room room;
    private final Rules rules;
    private final CheckpointSink sink;

    /** A hash of each. Answers are kept as they were sent, and a client reads them by its latest Welcome's schema. */
    private final List<Long> resultTypes;

    /** As of the last offer. */
    private long beat;

    private long tick;
    private long rosterChanges;
    private long promisesMade;
    private boolean paused;
    private RoomState state = RoomState.CREATED;
    private boolean hurried = true;

    private volatile boolean anySaved;

    Checkpoints(Room room, CheckpointSink sink) {
        this.room = room;
        rules = room.setup().type().rules();
        this.sink = sink;
        resultTypes = rules.commands().values().stream()
                .flatMap(command -> command.result().stream())
                .map(type ->
                        new Packer().tree(rules.catalog().codec(type).type().toTree()))
                .map(description -> (long) Arrays.hashCode(description.toBytes()))
                .sorted()
                .toList();
    }

    /** Has one offered at the end of this tick. */
    void hurry() {
        hurried = true;
    }

    /** Whether the room has a save, or one on its way, to return from. For any thread. */
    boolean exist() {
        return anySaved;
    }

    /** Saves at once if the gate waits for that. */
    void saveIfWanted(long beats) {
        if (room.gate.saveIfWanted(this::capture)) {
            noteSaved(beats);
        }
    }

    void offerIfDue(long beats) {
        if (rules.durability() != Durability.NONE && isDue(beats)) {
            sink.offer(capture());
            noteSaved(beats);
        }
    }

    CompletableFuture<Void> commit() {
        anySaved = true;
        return sink.commit(capture());
    }

    private void noteSaved(long beats) {
        anySaved = true;
        hurried = false;
        beat = beats;
        tick = room.world().tick();
        rosterChanges = room.roster.changes();
        promisesMade = room.seating().promisesMade();
        paused = room.control().isPaused();
        state = room.lifecycle.state();
    }

    Optional<Supplier<byte[]>> last() {
        return rules.durability() == Durability.NONE ? Optional.empty() : Optional.of(capture());
    }

    Supplier<byte[]> capture() {
        Snapshot world = room.world().snapshot();
        Checkpoint checkpoint = new Checkpoint(
                room.ticker.phase(),
                room.control().isPaused(),
                room.broadcast.revision(),
                room.lifecycle.save(),
                room.roster.save(),
                room.seating().save(),
                room.requests.save(),
                resultTypes);
        return () -> checkpoint.encode(SavedWorld.write(world, rules));
    }

    /**
     * Into a room that has not ticked.
     *
     * @param latest whether the room is known to have run no further than this save
     */
    void load(byte[] bytes, boolean latest) {
        anySaved = true;
        List<byte[]> parts = CheckpointContainer.open(bytes);
        Checkpoint checkpoint = Checkpoint.decode(parts);
        Retiming retiming = SavedWorld.read(Checkpoint.world(parts), room.world(), rules);
        long nextId = SavedWorld.counted("entities", room.world().nextId());
        if (checkpoint.roster().members().stream()
                .anyMatch(member -> member.entity().id() >= nextId)) {
            throw new WireException("the checkpoint has a player whose entity was never made");
        }
        if (!latest) {
            room.world().skipIds(next -> Epochs.resume(next, room.setup().epoch()));
        }
        room.broadcast.startAt(checkpoint.revision());
        room.control().load(checkpoint.paused());
        room.lifecycle.load(checkpoint.lifecycle(), retiming);
        room.roster.load(checkpoint.roster(), room.setup().epoch(), retiming);
        if (!resultTypes.containsAll(checkpoint.resultTypes())) {
            room.roster.members().forEach(member -> member.ledger.forgetAnswers());
        }
        room.seating()
                .load(
                        checkpoint.seating(),
                        room.roster.members().stream()
                                .collect(Collectors.toMap(member -> member.identity.id(), Member::isSpectator)));
        checkpoint.requests().forEach(room.requests::later);
        room.ticker.load(checkpoint.phase());
        room.publishStatus();
    }

    private boolean isDue(long beats) {
        if (hurried
                || rosterChanges != room.roster.changes()
                || paused != room.control().isPaused()
                || state != room.lifecycle.state()) {
            return true;
        }
        return beats - beat >= rules.tickRate() / PER_SECOND
                && (tick != room.world().tick()
                        || promisesMade != room.seating().promisesMade());
    }
}
