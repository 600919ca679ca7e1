package io.tickwire.room.members;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Those whom the game has lately kept out of a room. It only steers matchmaking, so it is not saved. */
final class RefusedPlayers {
    static final int CAPACITY = 1024;
    static final Duration LAPSE = Duration.ofMinutes(1);

    /** The earliest first. */
    private final Map<String, Long> lapsesAt = new LinkedHashMap<>();

    void add(String playerId, long now) {
        remove(playerId);
        lapsesAt.put(playerId, now + LAPSE.toNanos());
        if (lapsesAt.size() > CAPACITY) {
            remove(lapsesAt.keySet().iterator().next());
        }
    }

    void remove(String playerId) {
        lapsesAt.remove(playerId);
    }

    boolean contains(String playerId) {
        return lapsesAt.containsKey(playerId);
    }

    void expire(long now) {
        for (Iterator<Long> times = lapsesAt.values().iterator(); times.hasNext() && times.next() <= now; ) {
            times.remove();
        }
    }
}
