package io.tickwire.client;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.schema.WireException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A client's place in a room of either kind. Nothing happens except in {@link #poll}, so call that every frame, and use
 * the room from that thread alone. It resumes after a drop by itself. Each {@code on...} method returns what removes its
 * listener. An exception in a listener comes out of {@code poll}, and the next call carries on.
 */
public abstract sealed class JoinedRoom implements AutoCloseable permits ClientRoom, LockstepRoom {
    /** How the client stands to the server. */
    public enum State {
        /** It follows the server. */
        LIVE,
        /** It holds its last good state and waits for the whole world. */
        RESYNCING,
        /** The connection is down. Commands wait for the next one. */
        RECONNECTING,
        /** It is over; {@link JoinedRoom#closeReason} says why. */
        CLOSED
    }

    final LongSupplier clock;
    final Counters counters = new Counters();
    final SchemaMapper dialect = new SchemaMapper();
    final Callbacks callbacks = new Callbacks();
    final Outgoing outgoing;
    final Reconnector dialer;
    private final Runnable renewToken;
    private State state = State.RECONNECTING;
    private @Nullable Reason closeReason;
    private boolean polling;

    JoinedRoom(ClientSettings settings, Match match, boolean heldSeatOnly) {
        clock = settings.clock();
        renewToken = settings.renewToken();
        outgoing = new Outgoing(dialect, callbacks, clock.getAsLong());
        dialer = new Reconnector(settings, match, heldSeatOnly, counters);
    }

    /** The world as this client has it. */
    public abstract EntityView world();

    /** The tick that {@link #world} is at. */
    public abstract long tick();

    /** The world to draw now. Ask for it anew after each poll. */
    public abstract EntityView frame();

    /** An estimate of the tick that the server is at now, with its fraction. Asking starts a ping each second. */
    public abstract double serverTick();

    /**
     * Applies what has arrived, and after each whole message runs its callbacks; sends what waits, and heart-beats. It
     * never blocks. After 15 seconds without it the server counts the client as dropped, and the next call resumes.
     */
    public void poll() {
        if (polling) {
            throw new IllegalStateException("poll() cannot be called from a callback");
        }
        renewToken.run();
        polling = true;
        try {
            do {
                callbacks.run();
            } while (step());
            flush();
            simulate();
            callbacks.run();
        } finally {
            polling = false;
        }
    }

    /** Stops just after the first world, so that later messages find their listeners. Throws a refused join. */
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

    /** The room's id, the address at which it was last joined, and its invite code if it has one. */
    public Match match() {
        return dialer.match();
    }

    /** The transport on which the room was last joined. It can change in the middle of a match. */
    public Transport.Kind transport() {
        return dialer.transport();
    }

    /** The values that the room has for its type's properties. */
    public Map<String, String> properties() {
        return feed().welcome().properties();
    }

    /** The server's ticks a second. */
    public int tickRate() {
        return feed().welcome().tickRate();
    }

    /** This player's entity, or {@link Entity#WORLD} for a spectator. */
    public Entity player() {
        return feed().welcome().player();
    }

    /** As of the last poll. */
    public State state() {
        return state;
    }

    /** Why it is over, once it is. */
    public Optional<Reason> closeReason() {
        return Optional.ofNullable(closeReason);
    }

    /** Bytes, repairs and the round trip. It is the same live view each time. */
    public abstract Stats stats();

    /**
     * Sets the input that holds until the next one, clamped to the server's bounds. It is sent when it changes, at most
     * twice a tick; with prediction or in lockstep, once for every tick.
     *
     * @throws IllegalArgumentException if it is not the room's input, or does not fit it
     */
    public void input(Record input) {
        outgoing.input(input);
        flush();
    }

    /** Hears of each event of this type, with the entity that it was emitted at or else {@link Entity#WORLD}. */
    public abstract <T extends Record> Runnable onEvent(Class<T> type, BiConsumer<Entity, T> listener);

    /** Hears that the server has refused an input and keeps the one before. */
    public Runnable onInputRefused(Consumer<Refusal> listener) {
        return callbacks.inputRefused.add(listener);
    }

    /** Hears of each change of {@link #state}. */
    public Runnable onState(Consumer<State> listener) {
        return callbacks.state.add(listener);
    }

    /** Hears, once, why the room is over for this client, even if it is over already. */
    public Runnable onClose(Consumer<Reason> listener) {
        Reason reason = closeReason;
        return callbacks.closed.add(listener, reason == null ? List.of() : List.of(late -> late.accept(reason)));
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

    abstract MessageReader feed();

    /** Sends what is due. */
    abstract void send(StompSession connection);

    /** Once in a poll, when all messages have been read. */
    void simulate() {}

    private boolean step() {
        if (closeReason != null) {
            return false;
        }
        try {
            boolean more = feed().step();
            if (!dialer.isHandingOver()) {
                moveTo(!dialer.isJoined() ? State.RECONNECTING : feed().isInStep() ? State.LIVE : State.RESYNCING);
            }
            return more;
        } catch (Refusal ending) {
            end(ending.reason());
        } catch (WireException unreadable) {
            endAsIncompatible(unreadable);
        }
        return false;
    }

    final void flush() {
        StompSession connection = dialer.connection();
        try {
            if (connection != null && dialer.isJoined()) {
                send(connection);
                outgoing.flushCommands(connection, clock.getAsLong());
            }
        } catch (WireException inputNoLongerFits) {
            endAsIncompatible(inputNoLongerFits);
        }
    }

    private void endAsIncompatible(WireException cause) {
        end(new Reason(Reason.INCOMPATIBLE, String.valueOf(cause.getMessage())));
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
            callbacks.closed.tell(listener -> listener.accept(reason));
        }
    }

    private void moveTo(State next) {
        if (next != state) {
            state = next;
            callbacks.state.tell(listener -> listener.accept(next));
        }
    }
}
