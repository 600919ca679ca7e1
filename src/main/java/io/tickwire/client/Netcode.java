package io.tickwire.client;

import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.netcode.NetcodeSettings;
import io.tickwire.netcode.Playout;
import io.tickwire.netcode.timing.ServerClock;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.WireException;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Connects the netcode to a room's messages and clock. It sends nothing until the game has used it. */
final class Netcode implements Playout.Listener {
    private static final System.Logger LOG = System.getLogger(Netcode.class.getName());

    private final NetcodeSettings techniques;
    private final TypedReplica mirror;
    private final Reconnector dialer;
    private final Outgoing outgoing;
    private final SchemaMapper dialect;
    private final Callbacks callbacks;
    private final Counters counters;
    private final LongSupplier clock;
    private final Pings pings;
    private ServerMessage.@Nullable Welcome welcome;
    private @Nullable Playout playout;
    private @Nullable Class<? extends Record> predictedInput;
    private boolean used;
    private boolean following;

    Netcode(
            TypedReplica mirror,
            Reconnector dialer,
            Outgoing outgoing,
            SchemaMapper dialect,
            Callbacks callbacks,
            Counters counters,
            LongSupplier clock) {
        this.mirror = mirror;
        this.dialer = dialer;
        this.outgoing = outgoing;
        this.dialect = dialect;
        this.callbacks = callbacks;
        this.counters = counters;
        this.clock = clock;
        pings = new Pings(clock);
        techniques = new NetcodeSettings(mirror.world(), mirror.types());
    }

    NetcodeSettings techniques() {
        return techniques;
    }

    /** Adds a technique that needs this input stamped. Nothing changes if it is refused. */
    <R> R stamping(Class<? extends Record> input, Function<NetcodeSettings, R> add) {
        if (welcome().player().equals(Entity.WORLD)) {
            throw new IllegalStateException("A spectator has no input to predict with");
        } else if (predictedInput != null && predictedInput != input) {
            throw new IllegalArgumentException("Predictions here take " + predictedInput.getName() + " as their input");
        }
        Record held;
        try {
            held = outgoing.heldByServer(input);
        } catch (WireException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        R added = add.apply(techniques);
        if (predictedInput == null) {
            predictedInput = input;
            playout().assume(held);
        }
        return added;
    }

    ServerClock server() {
        return use().server();
    }

    double serverTick() {
        return server().serverTick(now());
    }

    EntityView frame() {
        return use().frame(predictedInput == null ? null : outgoing.asSent(predictedInput), now());
    }

    /** A new connection may be to another node or epoch, so nothing that was estimated carries over. */
    void joined(ServerMessage.Welcome fresh, long tick) {
        welcome = fresh;
        playout = new Playout(techniques, fresh, tick, now(), this);
        following = false;
        pings.restart();
        if (predictedInput != null) {
            playout.assume(outgoing.heldByServer(predictedInput));
        }
    }

    void changed(long tick, boolean afterGap) {
        playout().changed(tick, afterGap);
    }

    void ticked(ServerMessage.Tick tick, boolean inStep) {
        playout().ticked(tick, inStep, now());
    }

    void ponged(ServerMessage.Pong pong) {
        pings.answered(pong, playout().server());
    }

    void show(ServerMessage.KillCam message) {
        if (callbacks.killCam.isEmpty()) {
            return;
        }
        try {
            TypedReplica world = new TypedReplica(mirror.types(), dialect, new Callbacks());
            KillCam cam = new KillCam(message, welcome(), world, techniques, dialect, clock);
            callbacks.killCam.tell(listener -> listener.accept(cam));
        } catch (WireException e) {
            LOG.log(Level.WARNING, () -> "Dropping a damaged kill-cam: " + e.getMessage());
        }
    }

    /** Sends what is due, input included. */
    void flush(StompSession connection) {
        double now = now();
        if (!following && techniques.isInUse()) {
            following = true;
            connection.send(new ClientMessage.Follow().encode());
        }
        if (used || following) {
            pings.sendIfDue(connection);
        }
        if (predictedInput == null) {
            outgoing.flushInput(connection, playout().seen(now), clock.getAsLong());
        } else {
            playout().advance(outgoing.asSent(predictedInput), now);
        }
    }

    @Override
    public void send(Record input, long tick, long seen) {
        StompSession connection = dialer.connection();
        if (connection != null) {
            outgoing.stamp(connection, input, tick, seen, clock.getAsLong());
        }
    }

    @Override
    public void corrected() {
        counters.corrections++;
    }

    @Override
    public void drifted(String message) {
        callbacks.drift.tell(listener -> listener.accept(message));
    }

    private Playout use() {
        used = true;
        return playout();
    }

    private Playout playout() {
        return Objects.requireNonNull(playout, "The room has not been joined yet");
    }

    private ServerMessage.Welcome welcome() {
        return Objects.requireNonNull(welcome, "The room has not been joined yet");
    }

    private double now() {
        return pings.now();
    }
}
