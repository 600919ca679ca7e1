package io.tickwire.room.checkpoint;

import io.tickwire.Internal;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Durability;
import io.tickwire.game.RoomState;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.Epochs;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.members.Lifecycle;
import io.tickwire.room.members.Member;
import io.tickwire.room.members.Roster;
import io.tickwire.room.members.Seating;
import io.tickwire.room.outbound.OutputGate;
import io.tickwire.room.world.DeferredActions;
import io.tickwire.room.world.RoomClock;
import io.tickwire.room.world.SyncMode;
import io.tickwire.save.Retiming;
import io.tickwire.save.SavedWorld;
import io.tickwire.schema.Packer;
import io.tickwire.schema.WireException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Saves a room when that is due, and loads it. Saving copies no world and encodes nothing on the tick. */
@Internal
public final class Checkpointer {
    private static final int PER_SECOND = 2;

    private final Rules rules;
    private final long epoch;
    private final CheckpointSink sink;
    private final OutputGate gate;
    private final SyncMode mode;
    private final World world;
    private final RoomClock clock;
    private final Lifecycle lifecycle;
    private final Roster roster;
    private final Seating seating;
    private final DeferredActions actions;

    /** A hash of each. Answers are kept as they were sent, and a client reads them by its latest Welcome's schema. */
    private final List<Long> resultTypes;

    // As of the last checkpoint.
    private long elapsedTicks;

    private long tick;
    private long rosterChanges;
    private long reservationsMade;
    private boolean paused;
    private RoomState state = RoomState.CREATED;
    private boolean hurried = true;

    private volatile boolean anySaved;

    public Checkpointer(
            RoomSetup setup,
            CheckpointSink sink,
            OutputGate gate,
            SyncMode mode,
            RoomClock clock,
            Lifecycle lifecycle,
            Roster roster,
            Seating seating,
            DeferredActions actions) {
        rules = setup.type().rules();
        epoch = setup.epoch();
        this.sink = sink;
        this.gate = gate;
        this.mode = mode;
        world = mode.world();
        this.clock = clock;
        this.lifecycle = lifecycle;
        this.roster = roster;
        this.seating = seating;
        this.actions = actions;
        resultTypes = rules.commands().values().stream()
                .flatMap(command -> command.result().stream())
                .map(type ->
                        new Packer().tree(rules.catalog().codec(type).type().toTree()))
                .map(description -> (long) Arrays.hashCode(description.toBytes()))
                .sorted()
                .toList();
    }

    /** Has one offered at the end of this tick. */
    public void hurry() {
        hurried = true;
    }

    /** Whether the room has a save, or one on its way, to return from. For any thread. */
    public boolean exist() {
        return anySaved;
    }

    /** Saves at once if the gate waits for that. */
    public void saveIfWanted() {
        if (gate.saveIfWanted(this::capture)) {
            noteSaved();
        }
    }

    public void offerIfDue() {
        if (rules.durability() != Durability.NONE && isDue()) {
            sink.offer(capture());
            noteSaved();
        }
    }

    /** False while writes are known to fail. */
    public boolean canCommit() {
        return sink.isWritable();
    }

    /** @param undo takes back the commands that this commit is for */
    public PendingCommit commit(Runnable undo) {
        anySaved = true;
        return new PendingCommit(sink.commit(capture()), undo, rules.tickRate());
    }

    private void noteSaved() {
        anySaved = true;
        hurried = false;
        elapsedTicks = clock.elapsedTicks();
        tick = world.tick();
        rosterChanges = roster.changes();
        reservationsMade = seating.reservationsMade();
        paused = clock.isPaused();
        state = lifecycle.state();
    }

    public Optional<Supplier<byte[]>> last() {
        return rules.durability() == Durability.NONE ? Optional.empty() : Optional.of(capture());
    }

    public Supplier<byte[]> capture() {
        Snapshot snapshot = world.snapshot();
        Checkpoint checkpoint = new Checkpoint(
                clock.phase(),
                clock.isPaused(),
                mode.revision(),
                lifecycle.save(),
                roster.save(),
                seating.save(),
                actions.save(),
                resultTypes);
        return () -> checkpoint.encode(SavedWorld.write(snapshot, rules));
    }

    /**
     * Into a room that has not ticked.
     *
     * @param latest whether the room is known to have run no further than this save
     */
    public void load(byte[] bytes, boolean latest) {
        anySaved = true;
        List<byte[]> parts = CheckpointContainer.open(bytes);
        Checkpoint checkpoint = Checkpoint.decode(parts);
        Retiming retiming = SavedWorld.read(Checkpoint.world(parts), world, rules);
        long nextId = SavedWorld.counted("entities", world.nextId());
        if (checkpoint.roster().members().stream()
                .anyMatch(member -> member.entity().id() >= nextId)) {
            throw new WireException("the checkpoint has a player whose entity was never made");
        }
        if (!latest) {
            world.skipIds(next -> Epochs.resume(next, epoch));
        }
        mode.startAt(checkpoint.revision());
        clock.load(checkpoint.phase(), checkpoint.paused());
        lifecycle.load(checkpoint.lifecycle(), retiming);
        roster.load(checkpoint.roster(), epoch, retiming);
        if (!resultTypes.containsAll(checkpoint.resultTypes())) {
            roster.members().forEach(member -> member.commands().forgetAnswers());
        }
        seating.load(
                checkpoint.seating(),
                roster.members().stream()
                        .collect(Collectors.toMap(member -> member.identity().id(), Member::isSpectator)));
        checkpoint.actions().forEach(actions::later);
    }

    private boolean isDue() {
        if (hurried || rosterChanges != roster.changes() || paused != clock.isPaused() || state != lifecycle.state()) {
            return true;
        }
        return clock.elapsedTicks() - elapsedTicks >= rules.tickRate() / PER_SECOND
                && (tick != world.tick() || reservationsMade != seating.reservationsMade());
    }
}
