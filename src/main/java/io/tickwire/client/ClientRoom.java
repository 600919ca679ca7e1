package io.tickwire.client;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.netcode.Interpolation;
import io.tickwire.netcode.Prediction;
import io.tickwire.netcode.TickContext;
import io.tickwire.schema.WireException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A client's seat in a room, and its replica of the world. Nothing happens except in {@link #poll}, so call that every
 * frame, and use the room from that thread alone. It repairs the replica and resumes after a drop by itself.
 */
public final class ClientRoom implements AutoCloseable {
    /** How the replica stands to the server. */
    public enum State {
        /** It follows the server. */
        LIVE,
        /** It holds its last good state and waits for a FullState. */
        RESYNCING,
        /** The connection is down. Commands wait for the next one. */
        RECONNECTING,
        /** It is over; {@link ClientRoom#closeReason} says why. */
        CLOSED
    }

    /** Hears of a component's new value. */
    @FunctionalInterface
    public interface ChangeListener<T> {
        void changed(Entity entity, T before, T after);
    }

    /** Hears that a component has left the replica. */
    @FunctionalInterface
    public interface ExitListener<T> {
        void exited(Entity entity, T last, Exit why);
    }

    private final Match match;
    private final LongSupplier clock;
    private final Stats stats = new Stats();
    private final Dialect dialect = new Dialect();
    private final Callbacks callbacks = new Callbacks();
    private final Mirror mirror;
    private final Outgoing outgoing;
    private final Dialer dialer;
    private final Netcode netcode;
    private final Incoming incoming;
    private State state = State.RECONNECTING;
    private @Nullable Reason closeReason;
    private boolean polling;

    @Internal
    public ClientRoom(ClientSettings settings, Match match, boolean heldSeatOnly) {
        this.match = match;
        clock = settings.clock();
        mirror = new Mirror(settings.components(), dialect, callbacks);
        outgoing = new Outgoing(dialect, callbacks, clock.getAsLong());
        dialer = new Dialer(settings, match, heldSeatOnly, stats);
        netcode = new Netcode(mirror, dialer, outgoing, dialect, callbacks, stats, clock);
        incoming = new Incoming(dialer, mirror, outgoing, netcode, dialect, callbacks, stats);
    }

    /**
     * Applies what has arrived, and after each whole message runs its callbacks; sends what waits, and heart-beats. It
     * never blocks. After 15 seconds without it the server counts the client as dropped, and the next call resumes.
     */
    public void poll() {
        if (polling) {
            throw new IllegalStateException("poll() cannot be called from a callback");
        }
        polling = true;
        try {
            do {
                callbacks.run();
            } while (step());
            flush();
            callbacks.run();
        } finally {
            polling = false;
        }
    }

    /** Stops just after the first FullState, so that later messages find their listeners. Throws a refused join. */
    @Internal
    public boolean pollUntilJoined() {
        boolean more = true;
        while (more && !dialer.hasEverJoined()) {
            more = step();
        }
        if (closeReason != null && !dialer.hasEverJoined()) {
            throw new Refusal(closeReason);
        }
        return dialer.hasEverJoined();
    }

    /** The room's id and address, and its invite code if it has one. */
    public Match match() {
        return match;
    }

    /** The values that the room has for its type's properties. */
    public Map<String, String> properties() {
        return incoming.welcome().properties();
    }

    /** The server's ticks a second. */
    public int tickRate() {
        return incoming.welcome().tickRate();
    }

    /** This player's entity, or {@link Entity#WORLD} for a spectator. */
    public Entity player() {
        return incoming.welcome().player();
    }

    /** The replica: the server's world at {@link #revision}, as far as this client may see it. */
    public EntityView world() {
        return mirror.world();
    }

    /** Rises whenever the replica changes, though not always by one. */
    public long revision() {
        return incoming.revision();
    }

    /** The server's tick at the last change. */
    public long tick() {
        return incoming.tick();
    }

    /** As of the last poll. */
    public State state() {
        return state;
    }

    /** Why it is over, once it is. */
    public Optional<Reason> closeReason() {
        return Optional.ofNullable(closeReason);
    }

    /** Bytes, resyncs and reconnects so far. */
    public Stats stats() {
        return stats;
    }

    /**
     * Sets the input that holds until the next one, clamped to the server's bounds. It is sent when it changes, at most
     * twice a tick, or with {@link #predict} once for every tick.
     */
    public void input(Record input) {
        outgoing.input(input);
        flush();
    }

    /**
     * Sends a command, which is applied once even if the connection drops. The future completes inside {@link #poll},
     * so never wait for it on the polling thread. By then the command's effects are in the replica. It fails with a
     * {@link Refusal}, whose code is {@code outcome-unknown} if the room ended before a sent command was answered.
     */
    public CompletableFuture<Void> command(Record command) {
        return send(command, Optional.empty()).thenAccept(result -> {});
    }

    /** The same, for a command that has a result. */
    public <R extends Record> CompletableFuture<R> command(Record command, Class<R> result) {
        return send(command, Optional.of(result)).thenApply(value -> result.cast(value.orElseThrow()));
    }

    /** Zero until measured. The first use of this or of any other netcode starts a ping each second. */
    public Duration roundTrip() {
        return netcode.roundTrip();
    }

    /** How much the server's messages deviate from their expected times, on average. */
    public Duration jitter() {
        return netcode.jitter();
    }

    /** An estimate of the tick that the server is at now, with its fraction. */
    public double serverTick() {
        return netcode.serverTick();
    }

    /** Shows this component of the player's own entities in {@link #frame} without waiting for the server. */
    public <T extends Record, I extends Record> Prediction predict(
            Class<T> type, Class<I> input, Prediction.Step<T, I> step) {
        return netcode.stamping(input, techniques -> techniques.predict(type, input, step));
    }

    /**
     * Shows an entity that an input creates before the server has made it. It then stands in for the server's entity, or
     * vanishes if none comes.
     *
     * @param spawner gives a new entity's components, one of them of this type, or none; called once for each tick
     * @param matcher whether a predicted value and that of an entity from the server belong to the same one
     * @param mover gives the components a tick later, or none to end it
     */
    public <T extends Record, I extends Record> void predictSpawn(
            Class<T> type,
            Class<I> input,
            BiFunction<I, TickContext, List<Record>> spawner,
            BiPredicate<T, T> matcher,
            BiFunction<List<Record>, TickContext, List<Record>> mover) {
        netcode.stamping(input, techniques -> techniques.predictSpawn(type, input, spawner, matcher, mover));
    }

    /** Blends this component's float and double fields between ticks in {@link #frame}. */
    public Interpolation interpolate(Class<? extends Record> type) {
        return netcode.techniques().interpolate(type);
    }

    /** The world to draw now: what is predicted is ahead of the replica, and the rest is a little behind it. */
    public EntityView frame() {
        flush();
        return netcode.frame();
    }

    /** Hears of each kill-cam that the server sends. */
    public void onKillCam(Consumer<KillCam> listener) {
        callbacks.killCam.add(listener);
    }

    /** Hears, once for each episode, that predictions keep missing, with the field and both its values. */
    public void onDrift(Consumer<String> listener) {
        callbacks.drift.add(listener);
    }

    /** Hears of each component of this type that enters the replica, and of those that are there already. */
    public <T extends Record> void onEnter(Class<T> type, BiConsumer<Entity, T> listener) {
        BiConsumer<Entity, T> existing = (entity, value) -> callbacks.later(() -> listener.accept(entity, value));
        world().find(Entity.WORLD, type).ifPresent(singleton -> existing.accept(Entity.WORLD, singleton));
        world().query(type).forEach(existing);
        callbacks.of(type).enter.add((entity, value) -> listener.accept(entity, type.cast(value)));
    }

    /** Hears of each new value of a component of this type. */
    public <T extends Record> void onChange(Class<T> type, ChangeListener<T> listener) {
        listeners(type)
                .change
                .add((entity, before, after) -> listener.changed(entity, type.cast(before), type.cast(after)));
    }

    /** Hears of each component of this type that leaves the replica. */
    public <T extends Record> void onExit(Class<T> type, ExitListener<T> listener) {
        listeners(type).exit.add((entity, last, why) -> listener.exited(entity, type.cast(last), why));
    }

    /** Hears of each event of this type, with the entity that it was emitted at or else {@link Entity#WORLD}. */
    public <T extends Record> void onEvent(Class<T> type, BiConsumer<Entity, T> listener) {
        dialect.codec(type);
        callbacks.events.add(
                new Callbacks.EventListener(type, (entity, event) -> listener.accept(entity, type.cast(event))));
    }

    /** Hears that the server has refused an input and keeps the one before. */
    public void onInputRefused(Consumer<Refusal> listener) {
        callbacks.inputRefused.add(listener);
    }

    /** Hears of each change of {@link #state}. */
    public void onState(Consumer<State> listener) {
        callbacks.state.add(listener);
    }

    /** Hears, once, why the room is over for this client. */
    public void onClose(Consumer<Reason> listener) {
        callbacks.closed.add(listener);
        closeReason().ifPresent(reason -> callbacks.later(() -> listener.accept(reason)));
    }

    /** Gives up the seat. If the connection is down the seat runs out on its own. */
    public void leave() {
        flush();
        StompSession connection = dialer.connection();
        if (connection != null) {
            connection.unsubscribe();
        }
        endHere(new Reason(Reason.LEFT, "You left the room"));
    }

    /** Hangs up but keeps the seat for the room's reconnect window, for {@link TickwireClient#resume}. */
    public void disconnect() {
        endHere(new Reason(Reason.DISCONNECTED, "You disconnected"));
    }

    /** The same as {@link #leave}. */
    @Override
    public void close() {
        leave();
    }

    private Callbacks.OfComponent listeners(Class<? extends Record> type) {
        // Throws for a type that the client was not given, whose listener would otherwise never be called.
        world().has(Entity.WORLD, type);
        return callbacks.of(type);
    }

    private CompletableFuture<Optional<Record>> send(Record command, Optional<Class<? extends Record>> result) {
        if (closeReason != null) {
            return CompletableFuture.failedFuture(new Refusal(closeReason));
        }
        CompletableFuture<Optional<Record>> outcome = outgoing.command(command, result);
        flush();
        return outcome;
    }

    private boolean step() {
        if (closeReason != null) {
            return false;
        }
        try {
            boolean more = incoming.step(clock.getAsLong());
            moveTo(!dialer.isJoined() ? State.RECONNECTING : incoming.isInStep() ? State.LIVE : State.RESYNCING);
            return more;
        } catch (Refusal ending) {
            end(ending.reason());
            return false;
        }
    }

    private void flush() {
        StompSession connection = dialer.connection();
        try {
            if (connection != null && dialer.isJoined()) {
                netcode.flush(connection);
                outgoing.flushCommands(connection, clock.getAsLong());
            }
        } catch (WireException inputNoLongerFits) {
            end(new Reason(Reason.INCOMPATIBLE, String.valueOf(inputNoLongerFits.getMessage())));
        }
    }

    /** The caller may never poll again, so whoever waits is told now. */
    private void endHere(Reason reason) {
        end(reason);
        if (!polling) {
            callbacks.run();
        }
    }

    private void end(Reason reason) {
        if (closeReason == null) {
            closeReason = reason;
            dialer.hangUp();
            outgoing.failAll(reason);
            moveTo(State.CLOSED);
            callbacks.later(callbacks.closed, listener -> listener.accept(reason));
        }
    }

    private void moveTo(State next) {
        if (next != state) {
            state = next;
            callbacks.later(callbacks.state, listener -> listener.accept(next));
        }
    }
}
