package io.tickwire.client;

import io.tickwire.game.Refusal;
import io.tickwire.protocol.ClientMessage.Resync;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.WireException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the server's messages, and does what is the same in every kind of room: the Welcome, the Closed, and asking for
 * the whole world. A step throws a {@link Refusal} or a {@link WireException} when the room is over.
 */
abstract class MessageReader {
    /** Only a broken transport loses a request or its answer, so asking again is a last resort. */
    private static final Duration ASK_AGAIN_AFTER = Duration.ofSeconds(10);

    final Reconnector dialer;
    final Counters counters;
    final LongSupplier clock;
    private final Deque<ServerMessage> unread = new ArrayDeque<>();
    private ServerMessage.@Nullable Welcome welcome;
    private long askedAt;

    MessageReader(Reconnector dialer, Counters counters, LongSupplier clock) {
        this.dialer = dialer;
        this.counters = counters;
        this.clock = clock;
    }

    abstract boolean isInStep();

    /** A connection has been welcomed, and its first world follows. */
    abstract void begin(ServerMessage.Welcome fresh);

    /** Any message but a Welcome or a Closed, and none before the first Welcome. */
    abstract void handle(ServerMessage message);

    /** A body of a joined room could not be read at all, and so may have held anything. */
    abstract void lose(WireException failure);

    /** The server has closed, so this is the last chance for what has been put off. */
    void finish() {}

    final ServerMessage.Welcome welcome() {
        return Objects.requireNonNull(welcome, "The room has not been joined yet");
    }

    /** Acts on one message at most, so that callbacks can run in between. Returns false if there was nothing to do. */
    boolean step() {
        if (unread.isEmpty()) {
            return read();
        }
        route(unread.remove());
        return true;
    }

    /** Acts on all the messages of one body. Returns false if none has arrived. */
    final boolean stepThroughBody() {
        boolean arrived = read();
        while (!unread.isEmpty()) {
            route(unread.remove());
        }
        return arrived;
    }

    void askForWorld(Resync.Cause cause) {
        StompSession connection = dialer.connection();
        if (connection != null) {
            counters.resyncs++;
            askedAt = clock.getAsLong();
            connection.send(new Resync(cause).encode());
        }
    }

    private boolean read() {
        byte[] body = dialer.next();
        if (body == null) {
            if (dialer.isJoined() && !isInStep() && clock.getAsLong() - askedAt > ASK_AGAIN_AFTER.toNanos()) {
                askForWorld(Resync.Cause.GAP);
            }
            return false;
        }
        try {
            unread.addAll(ServerMessage.decode(body));
        } catch (WireException failure) {
            if (!dialer.isJoined()) {
                throw failure;
            }
            lose(failure);
        }
        return true;
    }

    private void route(ServerMessage message) {
        if (message instanceof ServerMessage.Closed closed) {
            finish();
            dialer.dismissed(closed);
        } else if (message instanceof ServerMessage.Welcome fresh) {
            if (!dialer.isJoined()) {
                greet(fresh);
            }
        } else if (welcome == null) {
            throw new WireException("the server did not begin with a Welcome");
        } else {
            handle(message);
        }
    }

    private void greet(ServerMessage.Welcome fresh) {
        if (dialer.welcomed(fresh)) {
            begin(fresh);
            welcome = fresh;
        } else {
            unread.clear();
        }
    }
}
