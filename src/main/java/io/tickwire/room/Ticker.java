package io.tickwire.room;

import io.tickwire.game.Durability;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomState;
import io.tickwire.game.Rules;
import io.tickwire.protocol.Code;
import io.tickwire.room.context.CheckpointSink;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.members.Seating;
import io.tickwire.simulation.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of a room's tick, in their order. A tick has two halves, and a strict room can be held between them. */
final class Ticker {
    /** Where a room stands among its ticks. Checkpoints store these names. */
    enum Phase {
        /** The game has not set the world up yet. */
        NEW,
        BETWEEN_TICKS,
        /** The clock has moved on, and that tick's systems are still to run. */
        BEFORE_SYSTEMS
    }

    private final Room room;
    private final Rules rules;
    private final CheckpointSink sink;
    private Phase phase = Phase.NEW;
    private boolean restored;
    private @Nullable ResumeGrace grace;
    private @Nullable PendingCommit hold;

    /** Counts paused and held ticks too, as rate limits and reservations must. */
    private long beats;

    private long now;

    /** Whether room time runs in the present tick. */
    private boolean running;

    private List<ClientLink> closedLinks = List.of();

    Ticker(Room room, CheckpointSink sink) {
        this.room = room;
        rules = room.setup().type().rules();
        this.sink = sink;
    }

    Phase phase() {
        return phase;
    }

    void load(Phase saved) {
        phase = saved;
        restored = true;
        grace = new ResumeGrace(room);
    }

    void beat() {
        boolean suspending = room.control().isSuspending();
        if (!sink.owns()) {
            if (suspending) {
                room.suspend();
            }
            return;
        }
        sink.encodingFailure().ifPresent(failure -> {
            throw new IllegalStateException("The room's state cannot be saved: " + failure.getMessage(), failure);
        });
        now = beats++ * (1_000_000_000L / rules.tickRate());
        if (hold != null && hold.isOver()) {
            release(hold);
        } else if (hold != null && !(suspending && hold.hasLastedASecond())) {
            hold.missBeat();
            return;
        }
        if (isClosed()) {
            return;
        } else if (suspending) {
            room.suspend();
            return;
        }
        begin();
        hold = handleCommands();
        if (hold == null) {
            finish();
        } else if (hold.isOver()) {
            release(hold);
        }
    }

    private void begin() {
        if (phase == Phase.NEW) {
            room.journal.apply(new Op.Create());
            phase = Phase.BETWEEN_TICKS;
        } else if (restored) {
            rules.onRestore().accept(room.world());
        }
        restored = false;
        running = room.control().start();
        startClock();
        // Looked at before the mail is, so that all that a closed link sent, a leave above all, is read before its
        // drop.
        closedLinks = room.roster.closedLinks();
        room.mailbox.read(running, now);
        applyInputs();
    }

    private void startClock() {
        if (running) {
            if (phase != Phase.BEFORE_SYSTEMS) {
                room.journal.apply(new Op.Start());
            }
            phase = Phase.BEFORE_SYSTEMS;
            room.calls.complete();
        }
    }

    private void applyInputs() {
        if (running) {
            room.inputs.applyStamped(room.roster.members());
            room.inputs.applyUnstamped(room.roster.members());
        }
    }

    private @Nullable PendingCommit handleCommands() {
        Commands commands = room.commands;
        if (rules.durability() != Durability.STRICT || !commands.areWaiting()) {
            commands.handle(running, now, null);
        } else if (!sink.isWritable()) {
            commands.handle(running, now, new Refusal(Code.STORAGE_UNAVAILABLE, "The command cannot be stored now"));
        } else {
            Runnable undo = commands.undoing();
            if (commands.handle(running, now, null)) {
                return new PendingCommit(room.checkpoints.commit(), undo, rules.tickRate());
            }
        }
        return null;
    }

    private void release(PendingCommit over) {
        hold = null;
        over.undoIfFailed().ifPresent(refusal -> {
            room.commands.handle(running, now, refusal);
            // The storage may hold what has just been undone.
            room.checkpoints.hurry();
        });
        finish();
        for (int owed = over.owed(); owed > 0 && !isClosed() && !room.control().isPaused(); owed--) {
            startClock();
            room.mailbox.readInputs(now);
            applyInputs();
            finish();
        }
    }

    private void finish() {
        room.roster.drop(closedLinks);
        closedLinks = List.of();
        if (running) {
            if (grace != null && !grace.update()) {
                grace = null;
            }
            room.journal.apply(new Op.Run());
            phase = Phase.BETWEEN_TICKS;
        }
        settle();
        replicate();
    }

    private void settle() {
        room.desyncs.conclude(now);
        room.requests.carryOut();
        room.roster.removeAbsent();
        room.requests.carryOut();
        room.seating().expire(now);
        room.lifecycle.update(room.roster.players());
        room.requests.carryOut();
    }

    private void replicate() {
        Reason ending = room.lifecycle.due();
        flush(ending != null);
        room.past.record();
        room.checkpoints.saveIfWanted(beats);
        room.gate.release();
        room.requests.post(room.delivery.listeners(room.roster.members()));
        if (ending == null) {
            room.delivery.deliver(room.roster.members(), room.world().tick(), now);
            room.checkpoints.offerIfDue(beats);
            room.publishStatus();
            room.control().finish();
        } else {
            room.end(ending);
            room.control().finish();
            room.control().refuseTheRest(Seating::noSuchRoom);
        }
    }

    private void flush(boolean ending) {
        if (rules.lockstep() && ending && !running) {
            // A frame needs a tick of its own, and what happened in the pause must still reach the clients.
            room.journal.apply(new Op.Start());
        }
        List<Op> ops = room.broadcast.flush();
        if (room.taping.isOn() && (running || !ops.isEmpty())) {
            room.taping.tick(room.world().tick(), room.world().snapshot(), ops);
        }
    }

    private boolean isClosed() {
        return room.status().state() == RoomState.CLOSED;
    }
}
