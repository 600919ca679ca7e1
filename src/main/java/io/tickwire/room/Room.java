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
import io.tickwire.replication.Replicator;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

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
    private final RoomSetup setup;
    private final Rules rules;
    private final Telemetry telemetry;
    private final Inbox<Mail> inbox = new Inbox<>(INBOX_BYTES);
    private final RoomControl control = new RoomControl(this);
    private final Seating seating;
    private final Simulation simulation;
    private final Inputs inputs;
    private final Commands commands;

    /** Counts paused ticks too, as rate limits and reservations must. */
    private long beats;

    private List<Mail> opening = List.of();
    private volatile RoomStatus status = new RoomStatus(RoomState.CREATED, false, 0, 0, 0, 0, 0, 0);

    Room(RoomSetup setup, RoomFactory factory) {
        this.setup = setup;
        rules = setup.type().rules();
        telemetry = factory.telemetry();
        seating = new Seating(rules, setup.listed());
        simulation = new Simulation(
                rules.logic(),
                rules.catalog().shapes(),
                setup.properties(),
                setup.seed(),
                new RoomHost(this, rules, requests));
        World world = simulation.world();
        replicator = new Replicator(setup.id(), setup.epoch(), world, rules, factory.cache());
        Faults faults = new Faults(setup, telemetry);
        roster = new Roster(
                setup,
                simulation,
                replicator,
                seating,
                requests,
                telemetry,
                InputBounds.of(rules, factory.validator()));
        past = new Past(setup, world);
        lifecycle = new Lifecycle(simulation, setup, seating);
        calls = new ServiceCalls(world, factory.services());
        Intake intake = new Intake(world, replicator, factory.validator());
        inputs = new Inputs(simulation, rules, intake, faults);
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
        return simulation.world();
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
                simulation.apply(new Op.Create());
            }
            simulate(control.start(), now);
            settle(now);
            replicate(now);
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    private void simulate(boolean running, long now) {
        if (running) {
            simulation.apply(new Op.Start());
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
            simulation.apply(new Op.Run());
        }
    }

    private void act(boolean running, long now) {
        if (running) {
            inputs.applyUnstamped(roster.members());
        }
        commands.handle(running, now);
    }

    private void settle(long now) {
        requests.carryOut();
        roster.removeAbsent();
        requests.carryOut();
        seating.expire(now);
        lifecycle.update(roster.players());
        requests.carryOut();
    }

    private void replicate(long now) {
        replicator.flush();
        past.record();
        requests.post(roster.listeners());
        Reason ending = lifecycle.due();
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
                roster.bytesSent());
    }

    Refusal unavailable() {
        return status.state() == RoomState.CLOSED
                ? Seating.noSuchRoom()
                : new Refusal(Code.BUSY, "The room has too much waiting; try again");
    }
}
