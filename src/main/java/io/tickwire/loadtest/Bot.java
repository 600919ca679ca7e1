package io.tickwire.loadtest;

import io.tickwire.client.ClientSettings;
import io.tickwire.client.Probe;
import io.tickwire.client.Transport;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.ClientMessage.Resync;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One player: gets a seat, plays and measures, and gets another when the match ends. It has no thread of its own. */
final class Bot implements Probe.Listener {
    private static final long SECOND = 1_000_000_000L;
    private static final long IDLE = SECOND / 20;
    private static final long WAITING = SECOND / 200;

    private final int number;
    private final Plan plan;
    private final BotConnector door;
    private final BotGroup crew;
    private final SplittableRandom random;
    private @Nullable CompletableFuture<BotConnector.Ticket> ticket;
    private @Nullable MeteredTransport meter;
    private @Nullable Probe probe;
    private @Nullable BotInputs inputs;
    private @Nullable InputTimetable timetable;
    private long now;
    private long wakeAt;
    private long wantedSeatAt;
    private long tickNanos;
    private long tickedAt;
    private long weighedTo;
    private long mark;
    private boolean seated;
    private boolean everSeated;
    private boolean failed;
    private boolean leaving;

    Bot(int number, long startAt, Plan plan, BotConnector door, BotGroup crew) {
        this.number = number;
        this.plan = plan;
        this.door = door;
        this.crew = crew;
        random = new SplittableRandom(new SplittableRandom(plan.seed()).nextLong() + number);
        wakeAt = startAt;
        wantedSeatAt = startAt;
    }

    boolean isPlaying() {
        return probe != null && probe.isJoined();
    }

    boolean wasEverSeated() {
        return everSeated;
    }

    boolean hasTried() {
        return everSeated || failed;
    }

    boolean isGone() {
        return probe == null && ticket == null;
    }

    boolean isDue(long time) {
        return (meter != null && meter.takeNews()) || time >= wakeAt;
    }

    void step(long time) {
        long before = now;
        now = time;
        wakeAt = now + IDLE;
        try {
            if (probe == null) {
                enter();
            } else {
                probe.poll();
                play(probe, before);
            }
        } catch (Refusal refusal) {
            end(refusal.reason());
        }
    }

    /** Adds what is counted and not timed. At the end of a measurement, a stall that still lasts is added too. */
    void settle(long time, boolean last) {
        if (meter != null) {
            meter.count(crew.tally);
        }
        if (last && seated) {
            if (time - tickedAt > tickNanos) {
                weighGap(time);
            }
            if (timetable != null) {
                timetable.writeOff(SECOND + 4 * tickNanos, time, crew.tally);
            }
        }
    }

    void leave() {
        leaving = true;
        if (probe != null && !probe.leave()) {
            hangUp();
        }
    }

    void hangUp() {
        if (probe != null) {
            probe.hangUp();
        }
        probe = null;
        timetable = null;
        seated = false;
    }

    @Override
    public void joined(ServerMessage.Welcome welcome) {
        tickNanos = SECOND / welcome.tickRate();
        crew.welcome = welcome;
        if (welcome.schema().input().isEmpty() && !plan.inputs().isEmpty()) {
            throw new IllegalArgumentException("--input: this room type takes no input");
        }
        inputs = welcome.schema()
                .input()
                .map(type -> new BotInputs(type.struct(), welcome.inputBounds(), plan.inputs(), random.split()))
                .orElse(null);
        if (seated) {
            crew.tally.reconnects++;
        } else {
            Measurements.record(crew.tally.join, now - wantedSeatAt);
            tickedAt = now;
            weighedTo = now;
        }
        if (timetable != null) {
            timetable.rewind();
        }
        seated = true;
        everSeated = true;
    }

    @Override
    public void ticked(ServerMessage.Tick tick) {
        weighGap(now);
        tickedAt = now;
        crew.tally.ticks++;
        crew.tally.quicTicks += probe != null && probe.transport() == Transport.Kind.QUIC ? 1 : 0;
        crew.tally.missed += tick.missed() ? 1 : 0;
        if (plan.rate() == 0) {
            // An input that is late is not in its own tick, but in the first by which it had arrived.
            reflected(tick.tick() + Math.min(0, tick.buffered()));
        }
    }

    @Override
    public void reflected(long upTo) {
        if (timetable != null) {
            timetable.reflected(upTo, now, crew.tally);
        }
    }

    @Override
    public void resyncing(Resync.Cause cause) {
        crew.tally.resyncs++;
        crew.tally.checksumFailures += cause == Resync.Cause.CHECKSUM ? 1 : 0;
    }

    @Override
    public void setback(Refusal refusal) {
        if (!refusal.code().equals(Code.MOVED)) {
            crew.tally.error(refusal.reason());
        }
    }

    private void enter() {
        if (ticket == null && !leaving) {
            ticket = door.knock(number);
        }
        CompletableFuture<BotConnector.Ticket> answer = ticket;
        if (answer == null || !answer.isDone()) {
            wakeAt = now + WAITING;
            return;
        }
        ticket = null;
        try {
            ClientSettings base = answer.join().settings();
            meter = new MeteredTransport(base.transport());
            ClientSettings metered = new ClientSettings(
                    meter, base.token(), List.of(), base.clock(), base.jitter(), base.lobby(), base.preference());
            probe = new Probe(metered, answer.join().match(), plan.rate() == 0, this);
        } catch (CompletionException | IllegalArgumentException failure) {
            throw failure.getCause() instanceof Refusal refusal
                    ? refusal
                    : new Refusal(Code.PROTOCOL, String.valueOf(failure.getMessage()));
        }
        if (leaving) {
            leave();
        }
    }

    private void play(Probe seat, long before) {
        BotInputs controls = inputs;
        if (controls == null || leaving || !seat.isJoined()) {
            return;
        }
        if (plan.rate() == 0) {
            seat.stampDue(tick -> {
                timetable(tickNanos, now).stamped(tick, before, now);
                crew.tally.inputs++;
                return controls.at(now);
            });
            // The input clock may run a twentieth fast, and stands still while the server is silent.
            long due = timetable == null ? Long.MIN_VALUE / 2 : timetable.nextDue() - tickNanos / 16;
            wakeAt = Math.min(wakeAt, now - due > tickNanos ? now + WAITING : due);
        } else {
            long interval = (long) ((double) SECOND / plan.rate());
            InputTimetable times = timetable(interval, now + random.nextLong(interval));
            if (now >= times.nextDue()) {
                times.sent(++mark, now);
                crew.tally.inputs++;
                seat.send(controls.at(now), mark);
            }
            wakeAt = Math.min(wakeAt, times.nextDue());
        }
    }

    private InputTimetable timetable(long interval, long firstDue) {
        if (timetable == null) {
            timetable = new InputTimetable(interval, firstDue);
        }
        return timetable;
    }

    private void weighGap(long time) {
        Measurements.weigh(crew.tally.gap, time - tickedAt, time - weighedTo);
        weighedTo = time;
    }

    private void end(Reason reason) {
        boolean played = seated && reason.code().equals(Reason.FINISHED);
        settle(now, true);
        hangUp();
        meter = null;
        if (!played && !leaving) {
            failed = true;
            crew.tally.error(reason);
        }
        // Spread out, and slow enough for the server's limit on matchmaking.
        wakeAt = now + (played ? SECOND / 2 : 2 * SECOND) + random.nextLong(SECOND / 2);
        wantedSeatAt = wakeAt;
    }
}
