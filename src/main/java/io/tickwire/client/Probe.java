package io.tickwire.client;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.netcode.timing.InputSchedule;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ClientMessage.Resync;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.replica.Replica;
import io.tickwire.replication.replica.Replica.Outcome;
import io.tickwire.schema.WireException;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A seat in a room of either kind, for a program that has none of the game's classes. It keeps a checked replica, or in
 * lockstep checks the order of the frames, and finds its room as any client does. One thread drives it.
 */
@Internal
public final class Probe extends MessageReader {
    /** Is called inside {@link #poll}. */
    public interface Listener {
        /** A connection has brought its first whole state. Nothing that was sent on an earlier one will be answered. */
        void joined(ServerMessage.Welcome welcome);

        /** The state is that at the end of this tick. */
        void ticked(ServerMessage.Tick tick);

        /** The state reflects the input that was sent with this mark, and those before it. */
        void reflected(long mark);

        void resyncing(Resync.Cause cause);

        /** A refused input, or a failed connection that is tried again. */
        void setback(Refusal refusal);
    }

    /** A server that sends faster than this reads must not keep the thread for ever. */
    private static final int MOST_AT_ONCE = 256;

    private final Listener listener;
    private final Pings pings;
    private final boolean stamping;
    private @Nullable Replica replica;
    private @Nullable InputSchedule cadence;
    private boolean inStep;
    private long frame;
    private long heldMark;

    /** A probe that is stamping sends its inputs by {@link #stampDue}, any other by {@link #send}. */
    public Probe(ClientSettings settings, Match match, boolean stamping, Listener listener) {
        this(settings, match, stamping, listener, new Counters());
    }

    private Probe(ClientSettings settings, Match match, boolean stamping, Listener listener, Counters counters) {
        super(new Reconnector(settings, match, false, counters), counters, settings.clock());
        this.listener = listener;
        this.stamping = stamping;
        pings = new Pings(clock);
        dialer.onSetback = listener::setback;
    }

    public Transport.Kind transport() {
        return dialer.transport();
    }

    public boolean isJoined() {
        return dialer.isJoined();
    }

    /** Acts on what has arrived. Throws a {@link Refusal} when the room is over. */
    public void poll() {
        try {
            for (int left = MOST_AT_ONCE; left > 0 && stepThroughBody(); left--) {
                if (inStep && heldMark > 0) {
                    listener.reflected(heldMark);
                    heldMark = 0;
                }
            }
        } catch (WireException e) {
            throw new Refusal(Reason.INCOMPATIBLE, String.valueOf(e.getMessage()));
        }
    }

    /** Sends the input of each tick that is due, by the clock that a predicting client keeps. */
    public void stampDue(LongFunction<byte[]> inputOfTick) {
        StompSession connection = dialer.connection();
        if (connection != null && cadence != null && isJoined()) {
            pings.sendIfDue(connection);
            cadence.forEachDue(
                    pings.now(),
                    tick -> connection.send(new ClientMessage.Input(inputOfTick.apply(tick), tick, 0).encode()));
        }
    }

    /** Sends an input for the next tick. A Ping in the same frame is answered by the tick that uses it. */
    public void send(byte[] input, long mark) {
        write(new ClientMessage.Input(input).encode(), new ClientMessage.Ping(mark).encode());
    }

    /** Asks to give up the seat; the server's answer ends the room. Returns false if there is nobody to ask. */
    public boolean leave() {
        StompSession connection = dialer.connection();
        if (connection != null) {
            connection.unsubscribe();
        }
        return connection != null;
    }

    public void hangUp() {
        dialer.hangUp();
    }

    @Override
    boolean isInStep() {
        return inStep;
    }

    @Override
    void begin(ServerMessage.Welcome fresh) {
        replica = fresh.lockstep().isPresent() ? null : new Replica(fresh.schema());
        cadence = null;
        inStep = false;
        heldMark = 0;
    }

    @Override
    void handle(ServerMessage message) {
        if (message instanceof ServerMessage.Tick tick && cadence != null) {
            cadence.ticked(tick, pings.now());
            if (inStep) {
                listener.ticked(tick);
            }
        } else if (message instanceof ServerMessage.Pong pong && cadence != null) {
            if (stamping) {
                pings.answered(pong, cadence.server());
            } else {
                heldMark = pong.token();
            }
        } else if (message instanceof ServerMessage.Refused refused) {
            listener.setback(new Refusal(refused.code(), refused.message()));
        } else if (replica != null) {
            replicate(replica, message);
        } else if (message instanceof LockstepMessage.Baseline baseline) {
            List<?> head =
                    !baseline.image().isEmpty() && baseline.image().get(0) instanceof List<?> row ? row : List.of();
            frame = tickIn(head, 1);
            caughtUp(frame);
        } else if (message instanceof LockstepMessage.Confirmed confirmed && inStep) {
            if (tickIn(confirmed.frame(), 0) != ++frame) {
                askForWorld(Resync.Cause.GAP);
            }
        }
    }

    @Override
    void lose(WireException failure) {
        if (!inStep) {
            throw failure;
        } else if (replica == null) {
            askForWorld(Resync.Cause.INVALID);
        } else {
            follow(replica.acceptUnreadable(String.valueOf(failure.getMessage())));
        }
    }

    @Override
    void askForWorld(Resync.Cause cause) {
        inStep = false;
        super.askForWorld(cause);
        listener.resyncing(cause);
    }

    private void replicate(Replica into, ServerMessage message) {
        if (message instanceof ServerMessage.Diff diff) {
            follow(into.accept(diff));
        } else if (message instanceof ServerMessage.FullState state) {
            follow(into.accept(state));
        } else if (message instanceof ServerMessage.Checksum checksum) {
            follow(into.accept(checksum));
        }
    }

    private void follow(Outcome outcome) {
        if (outcome instanceof Outcome.Applied) {
            caughtUp(Objects.requireNonNull(replica).tick());
        } else if (outcome instanceof Outcome.OutOfStep outOfStep) {
            askForWorld(outOfStep.cause());
        } else if (outcome instanceof Outcome.Broken broken) {
            throw new WireException(broken.detail());
        }
    }

    private void caughtUp(long tick) {
        inStep = true;
        if (!isJoined()) {
            dialer.joined();
            cadence = new InputSchedule(welcome().tickRate(), tick, pings.now());
            pings.restart();
            if (replica != null) {
                write(new ClientMessage.Follow().encode());
            }
            listener.joined(welcome());
        }
    }

    private void write(byte[]... messages) {
        StompSession connection = dialer.connection();
        if (connection != null) {
            connection.send(List.of(messages));
        }
    }

    private static long tickIn(List<?> row, int place) {
        if (row.size() > place && row.get(place) instanceof Long tick) {
            return tick;
        }
        throw new WireException("a lockstep message has no tick");
    }
}
