package io.tickwire.protocol.quic;

import io.tickwire.Internal;
import io.tickwire.protocol.MessageBody;
import io.tickwire.schema.WireException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection that has a reliable stream and lossy datagrams. What each tick sends goes in datagrams, each of
 * which repeats all that is not yet acknowledged, so the next one heals a loss. Before anything goes on the stream, so does
 * all that is unacknowledged: the stream never waits for a datagram, and nothing has to be put back in order. For one
 * thread; docs/protocol.md has the format.
 */
@Internal
public final class ReliableChannel {
    /** How often {@link #poll} should be called while {@link #isBusy}. */
    public static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    /** Longer than a tick at 30 Hz, so that it only happens when there is no next datagram to do the job. */
    private static final long ACKNOWLEDGE_AFTER = Duration.ofMillis(40).toNanos();

    /** Longer than the other end may hold back an acknowledgement, or a slow room would send everything twice. */
    private static final long REPEAT_AFTER = Duration.ofMillis(80).toNanos();

    private static final long GIVE_UP_AFTER = Duration.ofMillis(500).toNanos();
    private static final int DATAGRAM_HEAD = 8;
    private static final int ITEM_HEAD = 2;

    public interface Wire {
        void stream(byte[] bytes);

        void datagram(byte[] bytes);

        /** 0 if the other end takes none. */
        int maxDatagramBytes();
    }

    /** Gets each thing once. */
    public interface Receiver {
        void stomp(byte[] bytes);

        void body(byte[] body);
    }

    private static final class Unacknowledged {
        final StreamItem content;
        final long since;
        boolean streamed;

        Unacknowledged(StreamItem content, long since) {
            this.content = content;
            this.since = since;
        }
    }

    private final Wire wire;
    private final Receiver receiver;
    private final LongSupplier clock;
    private final StreamItem.Reader reader;

    /** Consecutive numbers, ending with the last one used. */
    private final Deque<Unacknowledged> repeated = new ArrayDeque<>();

    private int repeatedBytes;
    private int sent;
    private long datagramAt;
    private int received;
    private boolean owesAcknowledgement;
    private long owedSince;

    /** The latest datagram that has overtaken the stream. */
    private @Nullable ByteBuffer early;

    /** @param maxItemBytes the most that the other end may put on the stream as one item */
    public ReliableChannel(Wire wire, Receiver receiver, LongSupplier clock, int maxItemBytes) {
        this.wire = wire;
        this.receiver = receiver;
        this.clock = clock;
        reader = new StreamItem.Reader(maxItemBytes);
    }

    /** Sends STOMP that is no SEND or MESSAGE. A heart-beat is the only such thing that datagrams may overtake. */
    public void sendStomp(byte[] frame) {
        stream(frame, true, frame.length > 2);
    }

    /** Sends encoded messages, as one body for each run of them that travels in the same way. */
    public void sendMessages(List<byte[]> messages) {
        for (int from = 0, to = 1; from < messages.size(); to++) {
            DeliveryMode mode = DeliveryMode.of(messages.get(from));
            if (to == messages.size() || DeliveryMode.of(messages.get(to)) != mode) {
                byte[] body = MessageBody.body(messages.subList(from, to));
                if (mode == DeliveryMode.DATAGRAM
                        && DATAGRAM_HEAD + ITEM_HEAD + body.length <= wire.maxDatagramBytes()) {
                    repeat(body);
                } else {
                    stream(body, false, mode != DeliveryMode.STREAM);
                }
                from = to;
            }
        }
    }

    /** Puts on the stream whatever may have been lost. Call it before closing the stream. */
    public void settle() {
        repeated.forEach(this::spill);
    }

    public boolean isBusy() {
        return owesAcknowledgement || !repeated.isEmpty();
    }

    /** Acknowledges and repeats when there has been nothing new to carry that. */
    public void poll() {
        long now = clock.getAsLong();
        while (!repeated.isEmpty() && now - repeated.getFirst().since > GIVE_UP_AFTER) {
            spill(removeOldest());
        }
        if ((owesAcknowledgement && now - owedSince >= ACKNOWLEDGE_AFTER)
                || (!repeated.isEmpty() && now - datagramAt >= REPEAT_AFTER)) {
            sendDatagram();
        }
    }

    /** Takes any stretch of the stream. Throws a {@link WireException}, after which the connection must end. */
    public void streamReceived(ByteBuffer bytes) {
        for (StreamItem item = reader.next(bytes); item != null; item = reader.next(bytes)) {
            if (item.number() - 1 > received) {
                throw new WireException("item " + item.number() + " follows " + received);
            } else if (item.number() == 0) {
                deliver(item);
            } else if (item.number() > received) {
                received++;
                deliver(item);
            }
        }
        if (early != null) {
            readItems(early);
        }
    }

    /** Whether the stream has brought a part of something, and the rest is still to come. */
    public boolean isReceiving() {
        return reader.isInsideOne();
    }

    /** Throws a {@link WireException}, after which the connection must end. The array becomes this object's. */
    public void datagramReceived(byte[] bytes) {
        ByteBuffer datagram = ByteBuffer.wrap(bytes);
        if (bytes.length < DATAGRAM_HEAD || datagram.getInt(0) < 0 || datagram.getInt(4) < 1) {
            throw new WireException("a datagram has no valid head");
        } else if (datagram.getInt(0) > sent) {
            throw new WireException("a datagram acknowledges what was never sent");
        }
        while (!repeated.isEmpty() && repeated.getFirst().content.number() <= datagram.getInt(0)) {
            removeOldest();
        }
        if (bytes.length > DATAGRAM_HEAD) {
            // Even for what it has already: the last acknowledgement may be lost.
            owedSince = owesAcknowledgement ? owedSince : clock.getAsLong();
            owesAcknowledgement = true;
            readItems(datagram);
        }
    }

    private void readItems(ByteBuffer datagram) {
        int first = datagram.getInt(4);
        if (first - 1 > received) {
            early = early == null || early.getInt(4) <= first ? datagram : early;
            return;
        } else if (datagram.equals(early)) {
            early = null;
        }
        ByteBuffer items = datagram.duplicate().position(DATAGRAM_HEAD);
        for (long number = first; items.hasRemaining(); number++) {
            int length = items.remaining() < ITEM_HEAD ? Integer.MAX_VALUE : Short.toUnsignedInt(items.getShort());
            if (length > items.remaining()) {
                throw new WireException("a datagram ends inside a body");
            }
            int end = items.position() + length;
            if (number > received) {
                byte[] body = new byte[length];
                items.get(body);
                received++;
                receiver.body(body);
            }
            items.position(end);
        }
    }

    private void deliver(StreamItem item) {
        if (item.stomp()) {
            receiver.stomp(item.bytes());
        } else {
            receiver.body(item.bytes());
        }
    }

    private void repeat(byte[] body) {
        repeated.add(new Unacknowledged(new StreamItem(nextNumber(), false, body), clock.getAsLong()));
        repeatedBytes += ITEM_HEAD + body.length;
        sendDatagram();
    }

    private void stream(byte[] bytes, boolean stomp, boolean numbered) {
        settle();
        if (numbered) {
            repeated.clear();
            repeatedBytes = 0;
        }
        wire.stream(new StreamItem(numbered ? nextNumber() : 0, stomp, bytes).encode());
    }

    private void sendDatagram() {
        while (!repeated.isEmpty() && DATAGRAM_HEAD + repeatedBytes > wire.maxDatagramBytes()) {
            spill(removeOldest());
        }
        ByteBuffer datagram = ByteBuffer.allocate(DATAGRAM_HEAD + repeatedBytes)
                .putInt(received)
                .putInt(sent - repeated.size() + 1);
        for (Unacknowledged item : repeated) {
            datagram.putShort((short) item.content.bytes().length).put(item.content.bytes());
        }
        owesAcknowledgement = false;
        datagramAt = clock.getAsLong();
        if (wire.maxDatagramBytes() >= DATAGRAM_HEAD) {
            wire.datagram(datagram.array());
        }
    }

    private Unacknowledged removeOldest() {
        Unacknowledged oldest = repeated.removeFirst();
        repeatedBytes -= ITEM_HEAD + oldest.content.bytes().length;
        return oldest;
    }

    private void spill(Unacknowledged item) {
        if (!item.streamed) {
            item.streamed = true;
            wire.stream(item.content.encode());
        }
    }

    /** At a thousand a second it lasts for 24 days. Then the other end refuses the next, and the client resumes. */
    private int nextNumber() {
        return ++sent;
    }
}
