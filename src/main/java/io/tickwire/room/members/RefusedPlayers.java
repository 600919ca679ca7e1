package io.tickwire.room.members;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Those whom the game has lately kept out of a room. It only steers matchmaking, so it is not saved. */
final class RefusedPlayers {
    static final int CAPACITY = 1024;
    static final Duration LAPSE = Duration.ofMinutes(1);

    /** The earliest first. */
    private final Map<String, Long> lapsesAt = new LinkedHashMap<>();

    private final Consumer<String> onChange;

    /** @param onChange gets each player who has been added or removed */
    RefusedPlayers(Consumer<String> onChange) {
        this.onChange = onChange;
    }

    void add(String playerId, long now) {
        lapsesAt.remove(playerId);
        lapsesAt.put(playerId, now + LAPSE.toNanos());
        onChange.accept(playerId);
        if (lapsesAt.size() > CAPACITY) {
            removeEarliest();
        }
    }

    void remove(String playerId) {
        if (lapsesAt.remove(playerId) != null) {
            onChange.accept(playerId);
        }
    }

    boolean contains(String playerId) {
        return lapsesAt.containsKey(playerId);
    }

    Set<String> ids() {
        return lapsesAt.keySet();
    }

    void expire(long now) {
        while (!lapsesAt.isEmpty() && lapsesAt.values().iterator().next() <= now) {
            removeEarliest();
        }
    }

    private void removeEarliest() {
        remove(ids().iterator().next());
    }
}
