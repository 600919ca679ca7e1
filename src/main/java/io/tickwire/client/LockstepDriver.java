package io.tickwire.client;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.Rules;
import io.tickwire.netcode.Frame;
import io.tickwire.netcode.FrameLog;
import io.tickwire.netcode.Rollback;
import io.tickwire.netcode.timing.InputSchedule;
import io.tickwire.netcode.timing.ServerClock;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Shapes;
import io.tickwire.schema.WireException;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Carries messages, time and input between a connection and a {@link Rollback}. */
final class LockstepDriver extends MessageReader implements Rollback.Output {
    private final LockstepSettings settings;
    private final Shapes shapes;
    private final Class<? extends Record> inputType;
    private final Outgoing outgoing;
    private final Callbacks callbacks;
    private final Pings pings;
    private final ChecksumReporter testimony = new ChecksumReporter();
    private @Nullable Rollback rollback;
    private @Nullable InputSchedule cadence;
    private boolean inStep;
    long desyncs;
    long missedInputs;
    long wanted = 1;

    LockstepDriver(
            LockstepSettings settings,
            Reconnector dialer,
            Outgoing outgoing,
            Callbacks callbacks,
            Counters counters,
            LongSupplier clock) {
        super(dialer, counters, clock);
        this.settings = settings;
        this.outgoing = outgoing;
        this.callbacks = callbacks;
        shapes = settings.game().rules().catalog().shapes();
        inputType = settings.game().rules().logic().input().orElseThrow();
        pings = new Pings(clock);
    }

    Rollback rollback() {
        return Objects.requireNonNull(rollback, "The room has not been joined yet");
    }

    ServerClock server() {
        return cadence().server();
    }

    double serverTick() {
        return server().serverTick(pings.now());
    }

    @Override
    boolean isInStep() {
        return inStep;
    }

    void send(StompSession connection) {
        double now = pings.now();
        pings.sendIfDue(connection);
        if (!welcome().player().equals(Entity.WORLD)) {
            cadence().forEachDue(now, tick -> {
                Record input = outgoing.asSent(inputType);
                outgoing.stamp(connection, input, tick, 0, clock.getAsLong());
                rollback().sent(tick, input);
            });
        }
        testimony.report(connection, now);
    }

    void simulate() {
        if (cadence != null) {
            rollback().advance(cadence.inputTick());
        }
    }

    @Override
    public void confirmed(long firstTick, List<Integer> checksums) {
        testimony.add(firstTick, checksums);
    }

    @Override
    public void predictedEvent(Entity at, Record event) {
        callbacks.of(event.getClass()).event.tell(listener -> listener.accept(at, event));
    }

    @Override
    public void confirmedEvent(Entity at, Record event) {
        callbacks.of(event.getClass()).confirmedEvent.tell(listener -> listener.accept(at, event));
    }

    @Override
    void begin(ServerMessage.Welcome fresh) {
        Rules rules = settings.game().rules();
        if (fresh.lockstep().isEmpty()) {
            throw dialer.wrongRoom(fresh.type() + " is not a lockstep room; join it with join");
        } else if (fresh.lockstep().getAsLong() != rules.catalog().fingerprint()
                || fresh.tickRate() != rules.tickRate()) {
            throw dialer.wrongRoom("the server's " + fresh.type() + " has other records or another tick rate than "
                    + "this client's " + settings.game().name());
        }
        if (rollback == null) {
            rollback = new Rollback(
                    rules.logic(),
                    shapes,
                    fresh.properties(),
                    fresh.player(),
                    settings.inputDelay,
                    settings.window,
                    this);
        }
        outgoing.restart(fresh);
    }

    @Override
    void handle(ServerMessage message) {
        if (message instanceof LockstepMessage.Baseline baseline) {
            restart(baseline.image());
        } else if (message instanceof ServerMessage.Refused refused) {
            Refusal refusal = new Refusal(refused.code(), refused.message());
            callbacks.inputRefused.tell(listener -> listener.accept(refusal));
        } else if (dialer.isJoined()) {
            try {
                follow(message);
            } catch (WireException failure) {
                lose(failure);
            }
        }
    }

    @Override
    void lose(WireException failure) {
        if (inStep) {
            askForWorld(ClientMessage.Resync.Cause.INVALID);
        }
    }

    /** The last frames hold the match's result, and no later poll would apply them. */
    @Override
    void finish() {
        if (cadence != null) {
            do {
                rollback().advance(0);
            } while (rollback().isBehind());
            rollback().dropPredictions();
        }
    }

    @Override
    void askForWorld(ClientMessage.Resync.Cause cause) {
        inStep = false;
        super.askForWorld(cause);
    }

    private void follow(ServerMessage message) {
        if (message instanceof LockstepMessage.Confirmed confirmed && inStep) {
            Frame frame = parse(confirmed);
            missedInputs += frame.guessed().contains(welcome().player()) ? 1 : 0;
            if (!rollback().receive(frame)) {
                askForWorld(ClientMessage.Resync.Cause.GAP);
            }
        } else if (message instanceof ServerMessage.Tick tick) {
            wanted = tick.wanted();
            cadence().ticked(tick, pings.now());
        } else if (message instanceof ServerMessage.Pong pong) {
            pings.answered(pong, server());
        } else if (message instanceof LockstepMessage.Inquiry inquiry) {
            testify(inquiry.tick());
        }
    }

    private void restart(List<Object> image) {
        // Frames that came in the same poll still have events to give.
        if (cadence != null) {
            rollback().advance(0);
        }
        try {
            rollback().baseline(image);
        } catch (RuntimeException e) {
            throw new Refusal(Reason.INCOMPATIBLE, "the server's world cannot be loaded: " + Causes.describe(e));
        }
        long tick = rollback().confirmedTick();
        testimony.restart(tick);
        inStep = true;
        if (!dialer.isJoined()) {
            cadence = new InputSchedule(welcome().tickRate(), tick, pings.now());
            pings.restart();
            dialer.joined();
        }
    }

    private void testify(long tick) {
        desyncs++;
        StompSession connection = dialer.connection();
        if (connection != null) {
            List<String> lines =
                    rollback().log().at(tick).map(FrameLog.Entry::lines).orElse(List.of());
            ChecksumReporter.evidence(tick, rollback().imageAt(tick).orElse(List.of()), lines)
                    .forEach(part -> connection.send(part.encode()));
        }
    }

    private InputSchedule cadence() {
        return Objects.requireNonNull(cadence, "The room has not been joined yet");
    }

    /** Trees are read without a schema, so one of the wrong shape shows only as a failed cast or index. */
    private Frame parse(LockstepMessage.Confirmed confirmed) {
        try {
            return Frame.fromTree(confirmed.frame(), shapes, inputType);
        } catch (RuntimeException e) {
            throw new WireException("a frame cannot be read: " + Causes.describe(e));
        }
    }
}
