package io.tickwire.room.checkpoint;

import io.tickwire.Internal;
import io.tickwire.game.Durability;
import io.tickwire.game.RoomState;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.Epochs;
import io.tickwire.room.context.RoomCapture;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.StoredSave;
import io.tickwire.room.members.Admissions;
import io.tickwire.room.members.HeldPlayers;
import io.tickwire.room.members.Lifecycle;
import io.tickwire.room.members.Member;
import io.tickwire.room.members.PendingTransfers;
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
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
    private final Admissions admissions;
    private final HeldPlayers held;
    private final PendingTransfers transfers;
    private final InstantSource time;
    private final SaveEncoder encoder;
    private final List<String> playerData;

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
            DeferredActions actions,
            Admissions admissions,
            HeldPlayers held,
            PendingTransfers transfers,
            InstantSource time) {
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
        this.admissions = admissions;
        this.held = held;
        this.transfers = transfers;
        this.time = time;
        encoder = new SaveEncoder(rules, actions.effects(), time.millis());
        playerData = rules.persistence().playerData().stream()
                .map(type -> rules.catalog().codec(type).type().name())
                .sorted()
                .toList();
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
    @SuppressWarnings("FutureReturnValueIgnored") // The gate keeps it.
    public void saveIfWanted() {
        if (actions.effects().takeNews() || (held.isUsed() && lifecycle.due().isPresent())) {
            gate.effectsSaved();
        }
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
    public PendingCommit commit(Runnable undo, boolean reachesBeyondRoom) {
        anySaved = true;
        return new PendingCommit(sink.commit(capture()), undo, reachesBeyondRoom, rules.tickRate());
    }

    private void noteSaved() {
        anySaved = rules.isDurable();
        hurried = false;
        elapsedTicks = clock.elapsedTicks();
        tick = world.tick();
        rosterChanges = roster.changes();
        reservationsMade = seating.reservationsMade();
        paused = clock.isPaused();
        state = lifecycle.state();
    }

    public Optional<RoomCapture> last() {
        return rules.isDurable() ? Optional.of(capture(true, OptionalLong.empty())) : Optional.empty();
    }

    public RoomCapture beforeSleep() {
        return capture(true, OptionalLong.of(time.millis()));
    }

    public RoomCapture capture() {
        return capture(mode.dependsOnTick(), OptionalLong.empty());
    }

    private RoomCapture capture(boolean tickCounts, OptionalLong sleptAt) {
        Checkpoint checkpoint = new Checkpoint(
                clock.phase(),
                clock.isPaused(),
                mode.revision(),
                lifecycle.save(),
                roster.save(),
                seating.save(),
                Stream.concat(actions.save().stream(), transfers.save().stream())
                        .toList(),
                resultTypes,
                new Checkpoint.Lasting(rules.persistence().persistent(), held.tokens(), playerData, sleptAt));
        return encoder.capture(
                new SaveEncoder.State(world.snapshot(), checkpoint), held.capture(), tickCounts, time.millis());
    }

    /** Into a room that has not ticked. */
    public void load(StoredSave save) {
        anySaved = true;
        List<byte[]> parts = CheckpointContainer.open(save.checkpoint());
        byte[] whole = Checkpoint.world(parts);
        Checkpoint checkpoint = Checkpoint.decode(parts, List.of());
        List<byte[]> changes = new ArrayList<>();
        for (byte[] later : save.changes()) {
            parts = CheckpointContainer.open(later);
            checkpoint = Checkpoint.decode(parts, checkpoint.roster().members());
            changes.add(Checkpoint.world(parts));
        }
        if (checkpoint.lasting().persistent() && !rules.persistence().persistent()) {
            throw new WireException(
                    "the room is persistent, and would close for being empty since its type is not; add .persistent()");
        }
        Retiming retiming = SavedWorld.read(whole, changes, world, rules);
        encoder.loaded(
                new SaveEncoder.State(world.snapshot(), checkpoint),
                SavedWorld.isOfThisBuild(whole, rules) ? save.checkpoint().length : 0,
                save.changes(),
                Checkpoint.keptAt(parts));
        resume(checkpoint, retiming, save);
    }

    private void resume(Checkpoint checkpoint, Retiming retiming, StoredSave save) {
        long nextId = SavedWorld.counted("entities", world.nextId());
        if (checkpoint.roster().members().stream()
                .anyMatch(member -> member.entity().id() >= nextId)) {
            throw new WireException("the checkpoint has a player whose entity was never made");
        }
        if (!save.latest()) {
            world.skipIds(next -> Epochs.resume(next, epoch));
        }
        mode.startAt(checkpoint.revision());
        Checkpoint.Lasting lasting = checkpoint.lasting();
        Optional<Duration> slept = lasting.sleptAt().stream()
                .mapToObj(at -> Duration.ofMillis(Math.max(0, time.millis() - at)))
                .findFirst();
        clock.load(checkpoint.phase(), checkpoint.paused(), slept);
        lifecycle.load(checkpoint.lifecycle(), retiming, slept.isPresent());
        roster.load(checkpoint.roster(), epoch, retiming);
        if (!resultTypes.containsAll(checkpoint.resultTypes())) {
            roster.members().forEach(member -> member.commands().forgetAnswers());
        }
        seating.load(
                checkpoint.seating(),
                roster.members().stream()
                        .collect(Collectors.toMap(member -> member.identity().id(), Member::isSpectator)));
        admissions.load(lasting.players(), save.players(), lasting.playerData().equals(playerData));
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
