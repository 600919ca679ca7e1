package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomState;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.math.Generator;
import io.tickwire.math.KeyStream;
import io.tickwire.protocol.Code;
import io.tickwire.replication.Replicator;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.Telemetry;
import io.tickwire.room.inbound.ClientEvent;
import io.tickwire.room.members.Seating;
import io.tickwire.simulation.Simulation;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One match. One thread at a time calls {@link #tick} and {@link #world}; the rest is for any thread. */
@Internal
public final class Room {
    private static final System.Logger LOG = System.getLogger(Room.class.getName());
    private static final Reason FAILED = new Reason(Reason.ROOM_FAILED, "The room failed on the server");

    /**
     * Why a room has stopped against its will.
     *
     * @param saved whether it has a save to return from
     * @param hung whether its tick still runs
     * @param links those that are yet to be told
     */
    public record Failure(Throwable cause, boolean saved, boolean hung, List<ClientLink> links) {}

    final OutputGate gate;
    final Requests requests;
    final Broadcast broadcast;
    final Roster roster;
    final Lifecycle lifecycle;
    final ServiceCalls calls;
    final WorldHistory past;
    final Journal journal;
    final Desyncs desyncs;
    final Delivery delivery;
    final PlayerInputs inputs;
    final Commands commands;
    final EventDispatcher mailbox;
    final Checkpoints checkpoints;
    final Ticker ticker;
    final RecordingHook taping = new RecordingHook();

    private final RoomSetup setup;
    private final Telemetry telemetry;
    private final RoomControl control = new RoomControl(this);
    private final Seating seating;
    private volatile boolean suspended;
    private volatile @Nullable Failure failure;
    private volatile RoomStatus status = new RoomStatus(RoomState.CREATED, false, 0, 0, 0, 0, 0, 0, Optional.empty());

    Room(RoomSetup setup, RoomFactory factory, CheckpointSink sink) {
        this.setup = setup;
        Rules rules = setup.type().rules();
        telemetry = factory.telemetry();
        gate = new OutputGate(rules, sink);
        requests = new Requests(this::carryOut, gate);
        seating = new Seating(rules, setup.listed());
        Simulation simulation = new Simulation(
                rules.logic(),
                rules.catalog().shapes(),
                setup.properties(),
                rules.lockstep() ? Generator.splitMix(setup.seed()) : KeyStream.forRoom(setup.seed(), setup.id()),
                new RoomHost(this, rules, requests));
        journal = new Journal(simulation, rules);
        World world = journal.world();
        broadcast = rules.lockstep()
                ? new Frames(journal, rules.catalog().shapes())
                : new Diffs(setup, world, factory.cache());
        Faults faults = new Faults(setup, telemetry);
        delivery = new Delivery(setup, broadcast, gate, telemetry, InputBounds.of(rules, factory.validator()));
        roster = new Roster(setup, journal, delivery, seating, requests, faults);
        desyncs = new Desyncs(setup, journal, telemetry, faults);
        past = new WorldHistory(setup, world);
        lifecycle = new Lifecycle(journal, setup, seating);
        calls = new ServiceCalls(setup, world, factory.services(), telemetry);
        MessageValidator intake = new MessageValidator(world, factory.validator());
        inputs = new PlayerInputs(journal, rules, intake, faults);
        commands = new Commands(rules, world, intake, requests, gate, faults);
        mailbox = new EventDispatcher(this, telemetry);
        checkpoints = new Checkpoints(this, sink);
        ticker = new Ticker(this, sink);
    }

    public RoomSetup setup() {
        return setup;
    }

    public RoomStatus status() {
        return status;
    }

    /** Whether it is closed only here, by {@link RoomControl#suspend} or by a failure that its save outlives. */
    public boolean isSuspended() {
        return suspended;
    }

    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    public Seating seating() {
        return seating;
    }

    public RoomControl control() {
        return control;
    }

    public World world() {
        return journal.world();
    }

    /** Leaves mail for the next tick. Throws a {@link Refusal} if the room has closed or its inbox is full. */
    public void post(ClientEvent mail, int bytes) {
        if (!mailbox.offer(mail, bytes)) {
            throw unavailable();
        }
    }

    /** Never throws: whatever the game throws stops this room and no other. */
    public void tick() {
        if (status.state() == RoomState.CLOSED) {
            gate.release();
            return;
        }
        try {
            ticker.beat();
        } catch (Throwable thrown) {
            fail(thrown, false);
        }
        if (failure != null) {
            stop(FAILED);
            control.refuseTheRest(this::unavailable);
        }
    }

    /** Whether it needs no more ticks. One that has closed still does while answers wait for its last save. */
    public boolean isOver() {
        return status.state() == RoomState.CLOSED && (suspended || failure != null || gate.isEmpty());
    }

    /** Gives up on a tick that does not end. Nothing that the tick does from here on reaches a client or the store. */
    public void abandon(Throwable cause) {
        fail(cause, true);
        status = status.closed();
    }

    /** Empty in a lockstep room, which has no views. */
    Optional<Replicator> replicator() {
        return broadcast instanceof Diffs diffs ? Optional.of(diffs.replicator) : Optional.empty();
    }

    void suspend() {
        suspended = true;
        seating.suspend();
        List<ClientLink> links = mailbox.disconnect();
        for (ClientEvent mail : mailbox.close()) {
            Member member = roster.of(mail.link());
            if (mail instanceof ClientEvent.Leave && member != null) {
                // Unlike a command, it will not be sent again.
                roster.leave(member);
            }
        }
        Optional<Supplier<byte[]>> last = checkpoints.last();
        stop(new Reason(Code.MOVED, "The room was stopped on this node"));
        control.suspended(new Suspension(last, links));
    }

    private void carryOut(Request request) {
        if (request instanceof Request.Remove remove) {
            roster.remove(remove.player(), remove.reason());
        } else if (request instanceof Request.Unseat unseat) {
            roster.remove(unseat.playerId(), unseat.reason());
        } else if (request instanceof Request.Lock lock) {
            seating.lock(lock.locked());
        } else if (request instanceof Request.Close close) {
            lifecycle.close(
                    close.reason(),
                    close.atOnce()
                            ? Duration.ZERO
                            : setup.type().rules().timeouts().closing());
        }
    }

    /** Touches only what is safe for any thread. */
    private synchronized void fail(Throwable cause, boolean hung) {
        if (failure != null) {
            return;
        }
        boolean saved = checkpoints.exist();
        suspended = saved;
        seating.suspend();
        List<ClientLink> links = mailbox.disconnect();
        failure = new Failure(cause, saved, hung, saved ? links : List.of());
        if (!saved) {
            links.forEach(link -> link.fail(FAILED));
            telemetry.closed(setup.type().name(), FAILED);
        }
        LOG.log(Level.ERROR, "Room " + setup.id() + " of type " + setup.type().name() + " has failed", cause);
        telemetry.failed(setup.type().name());
        telemetry.threw(setup.type().name(), cause);
    }

    /** Ends every connection, with this tick's state. */
    void end(Reason reason) {
        delivery.dismiss(roster.members(), reason);
        roster.clear();
        stop(reason);
        for (ClientEvent mail : mailbox.close()) {
            if (mail instanceof ClientEvent.Join) {
                mail.link().fail(reason);
            }
        }
        telemetry.closed(setup.type().name(), reason);
    }

    private void stop(Reason reason) {
        lifecycle.end();
        taping.end(reason);
        replicator().ifPresent(Replicator::evictFullStates);
        publishStatus();
    }

    void publishStatus() {
        status = new RoomStatus(
                failure == null ? lifecycle.state() : RoomState.CLOSED,
                control.isPaused(),
                world().tick(),
                broadcast.revision(),
                roster.players(),
                roster.members().size() - roster.players(),
                world().size(),
                delivery.bytesSent(),
                taping.id());
    }

    Refusal unavailable() {
        if (suspended) {
            return Seating.moving();
        }
        return status.state() == RoomState.CLOSED
                ? Seating.noSuchRoom()
                : new Refusal(Code.BUSY, "The room has too much waiting; try again");
    }
}
