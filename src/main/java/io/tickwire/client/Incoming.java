package io.tickwire.client;

import io.tickwire.game.Refusal;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.replica.Replica;
import io.tickwire.replication.replica.Replica.Outcome;
import io.tickwire.schema.Schema;
import io.tickwire.schema.WireException;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Carries the messages of a replicated room to its replica, its netcode and its callbacks. */
final class Incoming extends MessageReader {
    private static final int MAX_HELD = 100_000;
    private static final System.Logger LOG = System.getLogger(Incoming.class.getName());

    private final TypedReplica mirror;
    private final Outgoing outgoing;
    private final Netcode netcode;
    private final SchemaMapper dialect;
    private final Callbacks callbacks;

    /** Events and answers that came while the replica was out of step, and so are ahead of their state. */
    private final Deque<ServerMessage> held = new ArrayDeque<>();

    private @Nullable Replica replica;
    private long epoch;
    private long revision;
    private long tick;

    Incoming(
            Reconnector dialer,
            TypedReplica mirror,
            Outgoing outgoing,
            Netcode netcode,
            SchemaMapper dialect,
            Callbacks callbacks,
            Counters counters,
            LongSupplier clock) {
        super(dialer, counters, clock);
        this.mirror = mirror;
        this.outgoing = outgoing;
        this.netcode = netcode;
        this.dialect = dialect;
        this.callbacks = callbacks;
    }

    long revision() {
        return revision;
    }

    long tick() {
        return tick;
    }

    @Override
    boolean isInStep() {
        return replica != null && replica.isInStep();
    }

    @Override
    boolean step() {
        if (isInStep() && !held.isEmpty()) {
            announce(held.remove());
            return true;
        }
        return super.step();
    }

    @Override
    void begin(ServerMessage.Welcome fresh) {
        if (fresh.lockstep().isPresent()) {
            throw dialer.wrongRoom(fresh.type() + " is a lockstep room; join it with joinLockstep");
        }
        mirror.bind(fresh.schema());
        outgoing.restart(fresh);
        if (fresh.epoch() != epoch) {
            // They tell of ticks that may be undone, in a schema that may be gone. The commands are sent again.
            held.clear();
        }
        epoch = fresh.epoch();
        replica = new Replica(fresh.schema());
    }

    @Override
    void handle(ServerMessage message) {
        if (message instanceof ServerMessage.Diff diff) {
            follow(replica().accept(diff));
        } else if (message instanceof ServerMessage.FullState state) {
            follow(replica().accept(state));
        } else if (message instanceof ServerMessage.Checksum checksum) {
            follow(replica().accept(checksum));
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

    @Override
    void lose(WireException failure) {
        follow(replica().acceptUnreadable(String.valueOf(failure.getMessage())));
    }

    @Override
    void finish() {
        while (!held.isEmpty()) {
            announce(held.remove());
        }
    }

    private Replica replica() {
        return Objects.requireNonNull(replica, "The room has not been joined yet");
    }

    private void follow(Outcome outcome) {
        if (outcome instanceof Outcome.Applied applied) {
            mirror.apply(applied.edits(), applied.fromEmpty());
            revision = replica().revision();
            tick = replica().tick();
            if (dialer.isJoined()) {
                netcode.changed(tick, applied.fromEmpty());
            } else {
                netcode.joined(welcome(), tick);
                dialer.joined();
            }
        } else if (outcome instanceof Outcome.OutOfStep outOfStep) {
            LOG.log(Level.DEBUG, () -> "Asking for a FullState: " + outOfStep.detail());
            counters.checksumFailures += outOfStep.cause() == ClientMessage.Resync.Cause.CHECKSUM ? 1 : 0;
            askForWorld(outOfStep.cause());
        } else if (outcome instanceof Outcome.Broken broken) {
            throw new WireException(broken.detail());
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
