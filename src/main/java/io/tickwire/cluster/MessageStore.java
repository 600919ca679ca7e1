package io.tickwire.cluster;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Recipient;
import io.tickwire.protocol.Code;
import io.tickwire.room.context.IncomingMessage;
import io.tickwire.room.context.MessageOutcome;
import io.tickwire.room.context.OutgoingMessage;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Messages for rooms and players. The rules of {@link RoomStore} apply. Times are milliseconds since 1970. */
@Internal
public interface MessageStore {
    /** The most that may wait for one recipient before the application's are refused. */
    int MAX_WAITING = 10_000;

    /** How long a message that is settled still keeps a second with its key out. */
    Duration KEY_LIFETIME = Duration.ofDays(30);

    Reason NO_SUCH_ROOM = new Reason(Code.NO_SUCH_ROOM, "The room that the message is for does not exist");

    Reason TOO_MANY = new Reason(Code.BUSY, MAX_WAITING + " messages already wait for this recipient");

    /** @param epoch the room's, or empty if it is asleep */
    record Delivery(String roomId, OptionalLong epoch, IncomingMessage message) {}

    /** A message that is not settled, and whose handler has failed or whose room does not exist. */
    record Stuck(long id, Recipient to, String key, String type, int attempts, String problem) {}

    /**
     * Returns the message's id, or that of the first one with its recipient and key.
     *
     * @throws Refusal {@code no-such-room}, or {@code busy} if too many wait for the recipient
     */
    long add(OutgoingMessage message, long now);

    /**
     * What is due for the node's rooms and for sleeping ones, oldest first. Its cost does not grow with the messages that
     * are settled or that wait for players whom no room holds.
     *
     * @param except rooms to leave out
     */
    List<Delivery> due(String node, long now, Collection<String> except, int limit);

    /** For those that are settled. One whose room does not exist counts as refused with {@code no-such-room}. */
    Map<Long, MessageOutcome> outcomes(Collection<Long> ids);

    /** Oldest first. */
    List<Stuck> stuck(long skip, int limit);

    long countStuck();

    /** Makes a stuck message due now, for whichever room its recipient names by then. Returns false if there is none such. */
    boolean retry(long id);

    /** Deletes a stuck message. Returns false if there is none such. */
    boolean discard(long id);

    /** Deletes up to this many that were settled before that time, and returns how many. */
    int forget(long settledBefore, int limit);

    /** The wait after a handler or a listener has failed this many times: a second, doubling up to a minute. */
    static Duration backoff(int attempts) {
        return Duration.ofSeconds(Math.min(60, 1L << Math.min(6, Math.max(0, attempts - 1))));
    }
}
