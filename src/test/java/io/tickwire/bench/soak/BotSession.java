package io.tickwire.bench.soak;

import io.tickwire.client.ClientRoom;
import io.tickwire.client.JoinedRoom;
import io.tickwire.client.LockstepRoom;
import io.tickwire.client.LockstepSettings;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.Code;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;

/** One well-behaved guest in one room, from the join to the end. Times are in seconds. */
final class BotSession {
    final GuestLogin.Ticket ticket;
    private final TransportKind way;
    private final Counters tally;
    private final TickRateStats pace;
    private final JoinedRoom room;
    private final ThreadLocalRandom random = ThreadLocalRandom.current();
    private boolean joined;
    private boolean commanding;
    private boolean leaving;
    private long drops;
    private long ticks;
    private long lastFrame;
    private double now;
    private double tickedAt;
    private double inputAt;
    private double commandAt;
    private double dropAt;
    private double leaveAt;

    BotSession(GuestLogin.Ticket ticket, TransportKind way, Counters tally, TickRateStats pace) {
        this.ticket = ticket;
        this.way = way;
        this.tally = tally;
        this.pace = pace;
        room = ticket.kind().equals("lockstep")
                ? new LockstepRoom(ticket.settings(), LockstepSettings.of(SoakGames.LOCKSTEP), ticket.match(), false)
                : new ClientRoom(ticket.settings(), ticket.match(), false);
    }

    boolean isLive() {
        return joined && room.state() == JoinedRoom.State.LIVE;
    }

    /** The world that must equal the server's. */
    EntityView replica() {
        return room instanceof LockstepRoom lockstep ? lockstep.confirmedWorld() : room.world();
    }

    /** Returns false once it is over. Throws the {@link Refusal} of a join. */
    boolean step(double time) {
        double before = now;
        now = time;
        if (!joined) {
            if (room.pollUntilJoined()) {
                begin();
            }
            return true;
        }
        room.poll();
        measure(now - before);
        if (isLive()) {
            play();
        }
        room.closeReason().ifPresent(this::end);
        return room.closeReason().isEmpty();
    }

    /** Adds what the client has counted. Call it once. */
    void settle() {
        tally.add("fault.resync", (double) room.stats().resyncs());
        tally.add(
                "unplanned.reconnect." + way, (double) Math.max(0, room.stats().reconnects() - drops));
        tally.add("churn.resumed." + way, (double) Math.min(drops, room.stats().reconnects()));
        if (room instanceof LockstepRoom lockstep) {
            tally.add("fault.desync", (double) lockstep.stats().desyncs());
        }
    }

    private void begin() {
        joined = true;
        tally.count("churn.joined." + ticket.kind());
        tickedAt = now;
        commandAt = now + random.nextDouble(5);
        dropAt = now + random.nextDouble(180);
        leaveAt = now + random.nextDouble(5, 180);
        if (room instanceof ClientRoom replicated) {
            replicated.onChange(SoakGames.Clock.class, (world, was, is) -> ticks++);
            replicated.onEvent(SoakGames.Clink.class, (coin, clink) -> tally.count("events"));
        } else if (room instanceof LockstepRoom lockstep) {
            lastFrame = lockstep.confirmedTick();
        }
    }

    /** The time that a resume takes counts against the rate, too. */
    private void measure(double elapsed) {
        if (room instanceof LockstepRoom lockstep) {
            ticks = lockstep.confirmedTick() - lastFrame;
            lastFrame = lockstep.confirmedTick();
        }
        pace.played(ticks, elapsed, now - tickedAt);
        tickedAt = ticks > 0 ? now : tickedAt;
        ticks = 0;
    }

    private void play() {
        if (now >= inputAt) {
            inputAt = now + random.nextDouble(0.5, 1.5);
            room.input(new SoakGames.Walk(random.nextInt(-1, 2), random.nextInt(-1, 2)));
        }
        if (now >= commandAt && !commanding && room instanceof ClientRoom replicated) {
            spend(replicated);
            // Some drops catch a command on its way, which must still be applied once.
            dropAt = dropAt < now + 2 ? now : dropAt;
        }
        if (now >= dropAt) {
            dropAt = now + random.nextDouble(10, 180);
            drops++;
            ticket.line().cut();
        } else if (now >= leaveAt && !commanding) {
            leaving = true;
            if (random.nextInt(4) == 0) {
                room.disconnect();
            } else {
                room.leave();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are counted.
    private void spend(ClientRoom replicated) {
        commanding = true;
        commandAt = now + random.nextDouble(2, 8);
        double sentAt = now;
        int spent = spent();
        replicated.command(new SoakGames.Spend()).whenComplete((nothing, failure) -> {
            commanding = false;
            pace.waited(now - sentAt);
            if (failure == null) {
                tally.count("commands.answered." + way);
                tally.add("fault.command-not-applied-once", spent() == spent + 1 ? 0 : 1);
            } else if (room.closeReason().filter(this::isPlanned).isPresent()) {
                tally.count("commands.overtaken-by-the-end");
            } else {
                tally.count("unplanned.command." + codeOf(failure));
            }
        });
    }

    private int spent() {
        return room.world().get(room.player(), SoakGames.Purse.class).spent();
    }

    private void end(Reason reason) {
        settle();
        tally.count(isPlanned(reason) ? "churn." + reason.code() : "unplanned.end." + way + "." + reason.code());
    }

    private boolean isPlanned(Reason reason) {
        // A client that is between two connections when its match finishes finds no room.
        boolean missedTheEnd = reason.code().equals(Code.NO_SUCH_ROOM)
                && room.stats().reconnects() < drops
                && SoakGames.isOvertime(replica());
        return leaving || missedTheEnd || reason.code().equals(Reason.FINISHED);
    }

    static String codeOf(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        return cause instanceof Refusal refusal ? refusal.code() : cause.toString();
    }
}
