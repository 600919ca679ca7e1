package io.tickwire.client;

import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.Replica;
import io.tickwire.replication.Replica.Outcome;
import io.tickwire.schema.Schema;
import io.tickwire.schema.WireException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Acts on the server's messages, one at a time. Throws a {@link Refusal} with the reason when the room is over. */
final class Incoming {
    /** Only a broken transport loses a request or its answer, so asking again is a last resort. */
    static final Duration ASK_AGAIN_AFTER = Duration.ofSeconds(10);

    private static final int MAX_HELD = 100_000;
    private static final System.Logger LOG = System.getLogger(Incoming.class.getName());

    private final Dialer dialer;
    private final Mirror mirror;
    private final Outgoing outgoing;
    private final Netcode netcode;
    private final Dialect dialect;
    private final Callbacks callbacks;
    private final Counters counters;
    private final Deque<ServerMessage> unread = new ArrayDeque<>();

    /** Events and answers that came while the replica was out of step, and so are ahead of their state. */
    private final Deque<ServerMessage> held = new ArrayDeque<>();

    private ServerMessage.@Nullable Welcome welcome;
    private @Nullable Replica replica;
    private long revision;
    private long tick;
    private long askedAt;

    Incoming(
            Dialer dialer,
            Mirror mirror,
            Outgoing outgoing,
            Netcode netcode,
            Dialect dialect,
            Callbacks callbacks,
            Counters counters) {
        this.dialer = dialer;
        this.mirror = mirror;
        this.outgoing = outgoing;
        this.netcode = netcode;
        this.dialect = dialect;
        this.callbacks = callbacks;
        this.counters = counters;
    }

    ServerMessage.Welcome welcome() {
        return Objects.requireNonNull(welcome, "The room has not been joined yet");
    }

    long revision() {
        return revision;
    }

    long tick() {
        return tick;
    }

    boolean isInStep() {
        return replica != null && replica.isInStep();
    }

    /** Returns false if there was nothing to do. */
    boolean step(long now) {
        try {
            if (isInStep() && !held.isEmpty()) {
                announce(held.remove());
            } else if (!unread.isEmpty()) {
                handle(unread.remove(), now);
            } else {
                return read(now);
            }
            return true;
        } catch (WireException e) {
            throw new Refusal(Reason.INCOMPATIBLE, String.valueOf(e.getMessage()));
        }
    }

    private boolean read(long now) {
        byte[] body = dialer.next();
        if (body == null) {
            if (dialer.isJoined() && !isInStep() && now - askedAt > ASK_AGAIN_AFTER.toNanos()) {
                askForFullState(ClientMessage.Resync.Cause.GAP, now);
            }
            return false;
        }
        try {
            unread.addAll(ServerMessage.decode(body));
        } catch (WireException e) {
            if (replica == null || !dialer.isJoined()) {
                throw e;
            }
            follow(replica.acceptUnreadable(String.valueOf(e.getMessage())), now);
        }
        return true;
    }

    private void handle(ServerMessage message, long now) {
        if (message instanceof ServerMessage.Closed closed) {
            while (!held.isEmpty()) {
                announce(held.remove());
            }
            dialer.dismissed(closed);
        } else if (message instanceof ServerMessage.Welcome fresh) {
            if (!dialer.isJoined()) {
                begin(fresh);
            }
        } else if (replica == null) {
            throw new WireException("the server did not begin with a Welcome");
        } else if (message instanceof ServerMessage.Diff diff) {
            follow(replica.accept(diff), now);
        } else if (message instanceof ServerMessage.FullState state) {
            follow(replica.accept(state), now);
        } else if (message instanceof ServerMessage.Checksum checksum) {
            follow(replica.accept(checksum), now);
        } else if (message instanceof ServerMessage.Tick ticked) {
            if (dialer.isJoined()) {
                netcode.ticked(ticked, isInStep());
            }
        } else if (message instanceof ServerMessage.Pong pong) {
            if (dialer.isJoined()) {
                netcode.ponged(pong);
            }
        } else if (held.size() < MAX_HELD) {
            held.add(message);
        } else {
            throw new WireException("the server sends events but no FullState");
        }
    }

    private void begin(ServerMessage.Welcome fresh) {
        if (!dialer.welcomed(fresh)) {
            unread.clear();
            return;
        } else if (fresh.lockstep().isPresent()) {
            throw dialer.wrongRoom(fresh.type() + " is a lockstep room; join it with joinLockstep");
        }
        mirror.bind(fresh.schema());
        outgoing.restart(fresh);
        if (welcome != null && welcome.epoch() != fresh.epoch()) {
            // They tell of ticks that may be undone, in a schema that may be gone. The commands are sent again.
            held.clear();
        }
        welcome = fresh;
        replica = new Replica(fresh.schema());
    }

    private void follow(Outcome outcome, long now) {
        if (outcome instanceof Outcome.Applied applied) {
            mirror.apply(applied.edits(), applied.fromEmpty());
            revision = Objects.requireNonNull(replica).revision();
            tick = replica.tick();
            if (dialer.isJoined()) {
                netcode.changed(tick, applied.fromEmpty());
            } else {
                netcode.joined(welcome(), tick);
                dialer.joined();
            }
        } else if (outcome instanceof Outcome.OutOfStep outOfStep) {
            LOG.log(Level.DEBUG, () -> "Asking for a FullState: " + outOfStep.detail());
            counters.checksumFailures += outOfStep.cause() == ClientMessage.Resync.Cause.CHECKSUM ? 1 : 0;
            askForFullState(outOfStep.cause(), now);
        } else if (outcome instanceof Outcome.Broken broken) {
            throw new WireException(broken.detail());
        }
    }

    private void askForFullState(ClientMessage.Resync.Cause cause, long now) {
        StompSession connection = dialer.connection();
        if (connection != null) {
            counters.resyncs++;
            askedAt = now;
            connection.send(new ClientMessage.Resync(cause).encode());
        }
    }

    private void announce(ServerMessage message) {
        if (message instanceof ServerMessage.Reply reply) {
            outgoing.reply(reply);
        } else if (message instanceof ServerMessage.Refused refused) {
            Refusal refusal = new Refusal(refused.code(), refused.message());
            if (refused.sequence() == 0) {
                callbacks.inputRefused.tell(listener -> listener.accept(refusal));
            }
            outgoing.refuse(refused.sequence(), refusal);
        } else if (message instanceof ServerMessage.KillCam cam) {
            netcode.show(cam);
        } else if (message instanceof ServerMessage.Event event) {
            welcome().schema().events().stream()
                    .filter(remote -> remote.id() == event.typeId())
                    .forEach(remote -> announce(event, remote));
        }
    }

    private void announce(ServerMessage.Event event, Schema.Type remote) {
        callbacks.byType.forEach((type, listeners) -> {
            if (!listeners.event.isEmpty() && dialect.name(type).equals(remote.name())) {
                Record value = dialect.read(remote, type, event.value());
                listeners.event.tell(listener -> listener.accept(event.entity(), value));
            }
        });
    }
}
