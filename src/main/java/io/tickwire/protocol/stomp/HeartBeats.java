package io.tickwire.protocol.stomp;

import io.tickwire.Internal;
import io.tickwire.schema.WireException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The intervals that one side of a connection keeps, in nanoseconds; 0 for none. */
@Internal
public record HeartBeats(long sendEvery, long expectEvery) {
    public static final HeartBeats NONE = new HeartBeats(0, 0);

    private static final int SILENT_INTERVALS = 3;
    private static final Pattern HEADER = Pattern.compile(" *(\\d{1,9}) *, *(\\d{1,9}) *");

    /** Settles them as STOMP says: the longer of each pair, or none if either side says 0. */
    public static HeartBeats agree(String theirHeader, Duration ourOffer) {
        Matcher theirs = HEADER.matcher(theirHeader);
        if (!theirs.matches()) {
            throw new WireException("heart-beat is not two numbers of milliseconds");
        }
        return new HeartBeats(longer(theirs.group(2), ourOffer), longer(theirs.group(1), ourOffer));
    }

    public static String header(Duration offer) {
        return offer.toMillis() + "," + offer.toMillis();
    }

    public boolean isOverdue(long silentNanos) {
        return expectEvery > 0 && silentNanos > SILENT_INTERVALS * expectEvery;
    }

    public boolean isOwed(long quietNanos) {
        return sendEvery > 0 && quietNanos >= sendEvery;
    }

    private static long longer(String theirs, Duration offer) {
        long nanos = TimeUnit.MILLISECONDS.toNanos(Long.parseLong(theirs));
        return nanos == 0 || offer.isZero() ? 0 : Math.max(nanos, offer.toNanos());
    }
}
