package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomState;
import io.tickwire.game.Rules;
import io.tickwire.game.Simulation;
import io.tickwire.game.World;
import io.tickwire.math.Generator;
import io.tickwire.math.KeyStream;
import io.tickwire.protocol.Code;
import io.tickwire.replication.Replicator;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One match. One thread at a time calls {@link #tick} and {@link #world}; the rest is for any thread. */
@Internal
public final class Room {
    private static final System.Logger LOG = System.getLogger(Room.class.getName());

    final Requests requests = new Requests(this::carryOut);
    final Broadcast broadcast;
    final Roster roster;
    final Lifecycle lifecycle;
    final ServiceCalls calls;
    final Past past;
    final Journal journal;
    final Desyncs desyncs;
    final Delivery delivery;
    final Inputs inputs;
    final Commands commands;
    final Mailbox mailbox;
    final Checkpoints checkpoints;
    final Ticker ticker;
    final Taping taping = new Taping();

    private final RoomSetup setup;
    private final Telemetry telemetry;
    private final RoomControl control = new RoomControl(this);
    private final Seating seating;
    private volatile boolean suspended;
    private volatile @Nullable Throwable failure;
    private volatile RoomStatus status = new RoomStatus(RoomState.CREATED, false, 0, 0, 0, 0, 0, 0, Optional.empty());

    Room(RoomSetup setup, RoomFactory factory, Keeper keeper) {
        this.setup = setup;
        Rules rules = setup.type().rules();
        telemetry = factory.telemetry();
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
        delivery = new Delivery(setup, broadcast, telemetry, InputBounds.of(rules, factory.validator()));
        roster = new Roster(setup, journal, delivery, seating, requests, faults);
        desyncs = new Desyncs(setup, journal, telemetry, faults);
        past = new Past(setup, world);
        lifecycle = new Lifecycle(journal, setup, seating);
        calls = new ServiceCalls(world, factory.services());
        Intake intake = new Intake(world, factory.validator());
        inputs = new Inputs(journal, rules, intake, faults);
        commands = new Commands(rules, world, intake, requests, faults);
        mailbox = new Mailbox(this, telemetry);
        checkpoints = new Checkpoints(this, keeper);
        ticker = new Ticker(this, keeper);
    }

    public RoomSetup setup() {
        return setup;
    }

    public RoomStatus status() {
        return status;
    }

    /** Whether it is closed only here, by {@link RoomControl#suspend}. */
    public boolean isSuspended() {
        return suspended;
    }

    /** What the game threw, if that is why the room has closed. */
    public Optional<Throwable> failure() {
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
    public void post(Mail mail, int bytes) {
        if (!mailbox.offer(mail, bytes)) {
            throw unavailable();
        }
    }

    /** Never throws: whatever the game throws closes this room and no other. */
    public void tick() {
        if (lifecycle.state() == RoomState.CLOSED) {
            return;
        }
        try {
            ticker.beat();
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    /** Empty in a lockstep room, which has no views. */
    Optional<Replicator> replicator() {
        return broadcast instanceof Diffs diffs ? Optional.of(diffs.replicator) : Optional.empty();
    }

    void suspend() {
        suspended = true;
        seating.suspend();
        Set<Link> links = new LinkedHashSet<>(delivery.links(roster.members()));
        for (Mail mail : mailbox.close()) {
            Member member = roster.of(mail.link());
            if (mail instanceof Mail.Join) {
                links.add(mail.link());
            } else if (mail instanceof Mail.Leave && member != null) {
                // Unlike a command, it will not be sent again.
                roster.leave(member);
            }
        }
        Optional<Supplier<byte[]>> last = checkpoints.last();
        stop(new Reason(Code.MOVED, "The room was stopped on this node"));
        control.suspended(
                new Suspension(last, links.stream().filter(Link::isOpen).toList()));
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

    private void fail(Throwable failure) {
        LOG.log(
                Level.ERROR,
                "Room " + setup.id() + " of type " + setup.type().name() + " threw and is closed",
                failure);
        telemetry.threw(setup.type().name(), failure);
        this.failure = failure;
        Reason reason = new Reason(Reason.ROOM_FAILED, "The room failed on the server");
        end(reason, false);
        control.refuseTheRest();
    }

    /** Ends every connection, with this tick's state if it can be trusted. */
    void end(Reason reason, boolean withState) {
        delivery.dismiss(roster.members(), reason, withState);
        roster.clear();
        stop(reason);
        for (Mail mail : mailbox.close()) {
            if (mail instanceof Mail.Join) {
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
                lifecycle.state(),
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
