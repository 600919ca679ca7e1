package io.tickwire.server;

import static io.tickwire.server.Handshake.check;

import io.tickwire.Internal;
import io.tickwire.cluster.Cluster;
import io.tickwire.cluster.Node;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.Limits;
import io.tickwire.protocol.RateLimit;
import io.tickwire.protocol.StompDecoder;
import io.tickwire.protocol.StompFrame;
import io.tickwire.room.Mail;
import io.tickwire.schema.WireException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of STOMP 1.2, for every transport: CONNECT, then one SUBSCRIBE, then SENDs. Any fault gets an ERROR
 * and a close, and nothing that follows it has any effect. It takes no lock, so a tick never waits for it.
 */
@Internal
public final class StompConnection {
    private static final System.Logger LOG = System.getLogger(StompConnection.class.getName());

    /** Rooms wait for an idle socket, so only receipts can pile up like this. */
    private static final int MAX_BACKLOG = 1024;

    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    private final StompEndpoint endpoint;
    private final Socket socket;
    private final StompDecoder decoder = new StompDecoder(Limits.CLIENT_BODY_BYTES);
    private final RateLimit messageRate;
    private final RateLimit byteRate;
    private final Pulse pulse;
    private final AtomicBoolean open = new AtomicBoolean(true);
    private volatile @Nullable Identity identity;
    private volatile @Nullable Subscription subscription;

    /** For the next step of the handshake, or once it is closing for the socket to be gone. */
    private volatile long deadline;

    StompConnection(StompEndpoint endpoint, Socket socket) {
        this.endpoint = endpoint;
        this.socket = socket;
        long now = endpoint.clock.getAsLong();
        messageRate = new RateLimit(Limits.CLIENT_MESSAGES_PER_SECOND, 2 * Limits.CLIENT_MESSAGES_PER_SECOND, now);
        byteRate = new RateLimit(Limits.CLIENT_BYTES_PER_SECOND, 2 * Limits.CLIENT_BYTES_PER_SECOND, now);
        pulse = new Pulse(now);
        deadline = now + endpoint.settings.connectTimeout().toNanos();
    }

    /** Takes any stretch of the client's bytes. One thread at a time; until it has joined it may block, in the {@link Authenticator} or the store. */
    public void receive(ByteBuffer bytes) {
        pulse.heard = true;
        endpoint.telemetry.received(bytes.remaining());
        Optional<String> receipt = Optional.empty();
        try {
            long now = endpoint.clock.getAsLong();
            limit(byteRate.tryTake(bytes.remaining(), now), Limits.CLIENT_BYTES_PER_SECOND, " bytes");
            // A lone heart-beat costs a read and so counts like a frame.
            limit(bytes.remaining() > 2 || messageRate.tryTake(1, now), Limits.CLIENT_MESSAGES_PER_SECOND, " messages");
            for (StompFrame frame; isOpen() && (frame = decoder.next(bytes)) != null; receipt = Optional.empty()) {
                receipt = frame.find("receipt").map(id -> Handshake.echoable("receipt", id));
                limit(messageRate.tryTake(1, now), Limits.CLIENT_MESSAGES_PER_SECOND, " messages");
                handle(frame, receipt, now);
            }
        } catch (WireException fault) {
            fail(new Reason(Code.PROTOCOL, String.valueOf(fault.getMessage())), receipt);
        } catch (Refusal refusal) {
            fail(refusal.reason(), receipt);
        } catch (RuntimeException failure) {
            LOG.log(Level.ERROR, "A connection failed", failure);
            fail(new Reason(Code.INTERNAL_ERROR, "The connection failed on the server"), receipt);
        }
    }

    /** The socket has closed, for whatever reason. A room notices in its next tick. */
    public void closed() {
        open.set(false);
        endpoint.forget(this);
    }

    private void handle(StompFrame frame, Optional<String> receipt, long now) {
        Identity player = identity;
        if (player == null) {
            connect(frame, now);
            return;
        }
        switch (frame.command()) {
            case "SEND" -> forward(frame, now);
            case "SUBSCRIBE" -> {
                subscribe(frame, player, receipt);
                return; // The room sends the receipt, if it lets the player in.
            }
            case "UNSUBSCRIBE" -> {
                Subscription current = subscribed(frame);
                check(current.id.equals(frame.require("id")), "UNSUBSCRIBE names no subscription of this connection");
                // Before the room hears of it, since the room closes the connection.
                current.room.seating().announceLeave(player.id());
                acknowledge(receipt);
                current.post(new Mail.Leave(current), 0);
                return;
            }
            case "DISCONNECT" -> {
                acknowledge(receipt);
                finish();
                return;
            }
            default ->
                throw new WireException("after CONNECT only SUBSCRIBE, SEND, UNSUBSCRIBE and DISCONNECT are used");
        }
        acknowledge(receipt);
    }

    private void connect(StompFrame frame, long now) {
        Duration beat = endpoint.settings.heartBeat();
        Handshake.Connect connect = Handshake.connect(frame, beat);
        pulse.beats = connect.beats();
        try {
            identity = Objects.requireNonNull(
                    endpoint.authenticator.authenticate(connect.token()), "The Authenticator gave no identity");
        } catch (Refusal refusal) {
            throw new Refusal(Code.UNAUTHORIZED, refusal.getMessage());
        }
        deadline = now + endpoint.settings.connectTimeout().toNanos();
        send(Handshake.connected(beat, endpoint.registry.cluster().others()).encode());
    }

    private void subscribe(StompFrame frame, Identity player, Optional<String> receipt) {
        check(subscription == null, "a connection has one subscription; open another for a second room");
        Handshake.Subscribe wish = Handshake.subscribe(frame);
        RoomRegistry registry = endpoint.registry;
        Node owner = registry.ownerOf(wish.roomId());
        if (!registry.cluster().isSelf(owner)) {
            redirect(owner, receipt);
            return;
        }
        Subscription created = new Subscription(this, frame, registry.get(wish.roomId()));
        subscription = created;
        created.room.post(new Mail.Join(created, player, wish.spectator(), wish.session()), 0);
    }

    private void forward(StompFrame frame, long now) {
        Subscription current = subscribed(frame);
        check(current.destination.equals(frame.require("destination")), "SEND must go to the subscribed destination");
        List<ClientMessage> messages = ClientMessage.decode(frame.body());
        limit(
                messageRate.tryTake(Math.max(0, messages.size() - 1), now),
                Limits.CLIENT_MESSAGES_PER_SECOND,
                " messages");
        for (ClientMessage message : messages) {
            Mail mail = message instanceof ClientMessage.Ping ping
                    ? new Mail.Ping(current, ping.token(), () -> endpoint.clock.getAsLong() - now)
                    : new Mail.Message(current, message);
            current.post(mail, frame.body().length / messages.size());
        }
    }

    private Subscription subscribed(StompFrame frame) {
        Subscription current = subscription;
        if (current == null) {
            throw new WireException(frame.command() + " must follow SUBSCRIBE");
        }
        return current;
    }

    boolean isOpen() {
        return open.get();
    }

    boolean isJoining() {
        return subscription == null && isOpen();
    }

    boolean isIdle() {
        return socket.backlog() == 0;
    }

    void acknowledge(Optional<String> receipt) {
        receipt.ifPresent(id -> send(StompFrame.of("RECEIPT", "receipt-id", id).encode()));
    }

    private void send(byte[] frame) {
        stage(frame);
        flush();
    }

    void flush() {
        socket.flush();
    }

    void stage(byte[]... parts) {
        if (!isOpen()) {
            return;
        }
        int backlog = socket.backlog();
        if (backlog >= MAX_BACKLOG) {
            abort();
            return;
        }
        pulse.spoke = true;
        if (backlog == 0) {
            pulse.drained = true;
        }
        endpoint.telemetry.sent(StompFrame.length(parts));
        socket.stage(parts);
    }

    void fail(Reason reason, Optional<String> receipt) {
        fail(reason, receipt, Optional.empty());
    }

    void redirect(Node owner, Optional<String> receipt) {
        Optional<String> url = owner.address().gameUrl();
        fail(
                url.isPresent()
                        ? new Reason(Code.MOVED, "The room runs on another node")
                        : Cluster.roomInTransit().reason(),
                receipt,
                url);
    }

    private void fail(Reason reason, Optional<String> receipt, Optional<String> url) {
        if (startClosing()) {
            endpoint.telemetry.refused(reason.code());
            StompFrame error =
                    StompFrame.of("ERROR", "message", reason.message(), "code", reason.code(), "version", "1.2");
            receipt.ifPresent(id -> error.headers().put("receipt-id", id));
            url.ifPresent(address -> error.headers().put("url", address));
            socket.send(error.encode());
            socket.close();
        }
    }

    void finish() {
        if (startClosing()) {
            socket.close();
        }
    }

    void sweep(long now) {
        pulse.update(now, isIdle());
        if (!isOpen()) {
            if (now - deadline > 0) {
                socket.abort();
                closed();
            }
        } else if (subscription == null && now - deadline > 0) {
            fail(
                    new Reason(Code.TIMEOUT, (identity == null ? "CONNECT" : "SUBSCRIBE") + " did not come in time"),
                    Optional.empty());
        } else if (pulse.isSilent(now)) {
            fail(new Reason(Code.TIMEOUT, "The client's heart-beats have stopped"), Optional.empty());
        } else if (pulse.isStalled(now, endpoint.settings.stallTimeout())) {
            abort();
        } else if (pulse.owesBeat(now) && isIdle()) {
            send(StompFrame.heartBeat());
        }
    }

    private boolean startClosing() {
        if (isOpen()) {
            deadline = endpoint.clock.getAsLong() + CLOSE_TIMEOUT.toNanos();
        }
        return open.compareAndSet(true, false);
    }

    private void abort() {
        endpoint.telemetry.refused(Code.TOO_SLOW);
        socket.abort();
        closed();
    }

    private static void limit(boolean allowed, int rate, String unit) {
        if (!allowed) {
            throw new Refusal(Code.RATE_LIMITED, "More than " + rate + unit + " a second");
        }
    }
}
