package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Op;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.game.Simulation;
import io.tickwire.game.World;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.replication.Replicator;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One match. One thread at a time calls {@link #tick} and {@link #world}; the rest is for any thread. */
@Internal
public final class Room {
    private static final System.Logger LOG = System.getLogger(Room.class.getName());
    private static final int INBOX_BYTES = 16 * 1024 * 1024;
    private static final int BYTES_PER_MAIL = 256;

    final Requests requests = new Requests();
    final Replicator replicator;
    final Roster roster;
    final Lifecycle lifecycle;
    final ServiceCalls calls;
    final Past past;
    final Journal journal;
    final Desyncs desyncs;
    final Taping taping = new Taping();

    /** Null in a replicated room. */
    final @Nullable Frames frames;

    private final RoomSetup setup;
    private final Rules rules;
    private final Telemetry telemetry;
    private final Inbox<Mail> inbox = new Inbox<>(INBOX_BYTES);
    private final RoomControl control = new RoomControl(this);
    private final Seating seating;
    private final Inputs inputs;
    private final Commands commands;

    /** Counts paused ticks too, as rate limits and reservations must. */
    private long beats;

    private List<Mail> opening = List.of();
    private volatile RoomStatus status = new RoomStatus(RoomState.CREATED, false, 0, 0, 0, 0, 0, 0, Optional.empty());

    Room(RoomSetup setup, RoomFactory factory) {
        this.setup = setup;
        rules = setup.type().rules();
        telemetry = factory.telemetry();
        seating = new Seating(rules, setup.listed());
        Simulation simulation = new Simulation(
                rules.logic(),
                rules.catalog().shapes(),
                setup.properties(),
                setup.seed(),
                new RoomHost(this, rules, requests));
        journal = new Journal(simulation, rules);
        frames = rules.lockstep() ? new Frames(journal, rules.catalog().shapes()) : null;
        World world = journal.world();
        replicator = new Replicator(setup.id(), setup.epoch(), world, rules, factory.cache());
        Faults faults = new Faults(setup, telemetry);
        roster = new Roster(
                setup, journal, this::feed, seating, requests, telemetry, InputBounds.of(rules, factory.validator()));
        desyncs = new Desyncs(setup, journal, telemetry, faults);
        past = new Past(setup, world);
        lifecycle = new Lifecycle(journal, setup, seating);
        calls = new ServiceCalls(world, factory.services());
        Intake intake = new Intake(world, replicator, factory.validator());
        inputs = new Inputs(journal, rules, intake, faults);
        commands = new Commands(rules, world, intake, requests, faults);
    }

    public RoomSetup setup() {
        return setup;
    }

    public RoomStatus status() {
        return status;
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

    /** What a player's client may have, as of the last tick. For the thread that ticks, while the world is unchanged. */
    public Map<Entity, List<Record>> view(Entity player) {
        return replicator.view(player);
    }

    /** Leaves mail for the next tick. Throws a {@link Refusal} if the room has closed or its inbox is full. */
    public void post(Mail mail, int bytes) {
        if (!inbox.offer(mail, BYTES_PER_MAIL + bytes)) {
            throw unavailable();
        }
    }

    /** Never throws: whatever the game throws closes this room and no other. */
    public void tick() {
        if (lifecycle.state() == RoomState.CLOSED) {
            return;
        }
        try {
            long now = beats * (1_000_000_000L / rules.tickRate());
            if (beats++ == 0) {
                journal.apply(new Op.Create());
            }
            boolean running = control.start();
            simulate(running, now);
            settle(now);
            replicate(running, now);
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    private void simulate(boolean running, long now) {
        if (running) {
            journal.apply(new Op.Start());
            calls.complete();
        }
        // Looked at before the inbox is, so that all that a closed link sent, a leave above all, is read before its
        // drop.
        List<Link> closed = roster.closedLinks();
        opening = inbox.drain();
        opening.forEach(mail -> open(mail, running, now));
        opening = List.of();
        if (running) {
            inputs.applyStamped(roster.members());
        }
        act(running, now);
        roster.drop(closed);
        if (running) {
            journal.apply(new Op.Run());
        }
    }

    private void act(boolean running, long now) {
        if (running) {
            inputs.applyUnstamped(roster.members());
        }
        commands.handle(running, now);
    }

    private void settle(long now) {
        desyncs.conclude(now);
        requests.carryOut();
        roster.removeAbsent();
        requests.carryOut();
        seating.expire(now);
        lifecycle.update(roster.players());
        requests.carryOut();
    }

    private void replicate(boolean running, long now) {
        Reason ending = lifecycle.due();
        flush(running, ending != null);
        past.record();
        requests.post(roster.listeners());
        if (ending == null) {
            roster.deliver(now);
            publishStatus();
            control.finish();
        } else {
            roster.dismiss(ending, true);
            end(ending);
            control.finish();
            control.refuseTheRest();
        }
    }

    private void flush(boolean running, boolean ending) {
        if (frames != null && ending && !running) {
            // A frame needs a tick of its own, and what happened in the pause must still reach the clients.
            journal.apply(new Op.Start());
        }
        // In a lockstep room this only keeps the revision.
        replicator.flush();
        List<Op> ops = frames == null ? List.of() : frames.flush();
        if (taping.isOn() && (running || !ops.isEmpty())) {
            taping.tick(world().tick(), world().snapshot(), ops);
        }
    }

    private Feed feed(Member member) {
        return frames != null
                ? new FrameFeed(frames)
                : new ViewFeed(replicator, replicator.watch(member.entity), rules.tickRate(), member.session);
    }

    private void open(Mail mail, boolean running, long now) {
        if (mail instanceof Mail.Join join) {
            // A command, a lock, a close or a leave that came before this join must hold for it, and in that order.
            if (commands.areWaiting()) {
                act(running, now);
            }
            requests.carryOut();
            roster.join(join, now);
            return;
        }
        Member member = roster.of(mail.link());
        Outbox outbox = member == null ? null : member.outbox;
        if (member == null || outbox == null) {
            return;
        }
        if (mail instanceof Mail.Ping ping) {
            outbox.ping = ping;
        } else if (!(mail instanceof Mail.Message received)) {
            roster.leave(member);
        } else if (received.message() instanceof ClientMessage.Input input) {
            inputs.receive(member, outbox, input, running);
        } else if (received.message() instanceof ClientMessage.Follow) {
            outbox.following = true;
        } else if (received.message() instanceof ClientMessage.Command command) {
            commands.add(member, outbox, command);
        } else if (received.message() instanceof LockstepMessage.Checksums checksums) {
            desyncs.check(member, outbox, checksums, now);
        } else if (received.message() instanceof LockstepMessage.Evidence evidence) {
            desyncs.hear(outbox, evidence);
        } else if (received.message() instanceof ClientMessage.Resync resync && outbox.resync()) {
            telemetry.resynced(setup.type().name(), resync.cause().name().toLowerCase(Locale.ROOT));
        }
    }

    private void fail(Throwable failure) {
        LOG.log(
                Level.ERROR,
                "Room " + setup.id() + " of type " + setup.type().name() + " threw and is closed",
                failure);
        telemetry.threw(setup.type().name(), failure);
        Reason reason = new Reason(Reason.ROOM_FAILED, "The room failed on the server");
        roster.dismiss(reason, false);
        end(reason);
        control.refuseTheRest();
    }

    private void end(Reason reason) {
        lifecycle.end();
        taping.end(reason);
        replicator.evictFullStates();
        publishStatus();
        for (Mail mail : Stream.concat(opening.stream(), inbox.close().stream()).toList()) {
            if (mail instanceof Mail.Join) {
                mail.link().fail(reason);
            }
        }
        telemetry.closed(setup.type().name(), reason);
    }

    private void publishStatus() {
        status = new RoomStatus(
                lifecycle.state(),
                control.isPaused(),
                world().tick(),
                replicator.revision(),
                roster.players(),
                roster.members().size() - roster.players(),
                world().size(),
                roster.bytesSent(),
                taping.id());
    }

    Refusal unavailable() {
        return status.state() == RoomState.CLOSED
                ? Seating.noSuchRoom()
                : new Refusal(Code.BUSY, "The room has too much waiting; try again");
    }
}
