package io.tickwire.cluster;

import io.tickwire.room.context.RoomCapture;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What waits to be written: the latest entry of each room and no more, however long the store is down. */
final class WriteQueue {
    enum Kind {
        /** Goes with the next round, and is tried again unless a newer one has come. */
        OFFER,
        /** Goes at once, and if that fails becomes an offer. */
        SAVE,
        /** Goes at once and is tried once, since its room undoes a command that could not be committed. */
        COMMIT,
        /** Goes at once, is tried until it works, and ends the claim. */
        LAST
    }

    /**
     * @param state the number of the room's state that it holds
     * @param write does the encoding, and gives nothing if that fails
     */
    record Entry(
            RoomClaim claim,
            Kind kind,
            long state,
            RoomCapture capture,
            Supplier<Optional<Write>> write,
            CompletableFuture<Void> outcome) {}

    volatile Runnable wake = () -> {};

    private final Map<RoomClaim, Entry> offers = new LinkedHashMap<>();
    private final Map<RoomClaim, Entry> urgent = new LinkedHashMap<>();

    @SuppressWarnings("FutureReturnValueIgnored") // The new entry's outcome is passed on, whatever it is.
    void add(Entry entry) {
        boolean first;
        synchronized (this) {
            // While writes fail, saves keep to the rounds, or every tick would try.
            if (entry.kind == Kind.OFFER || (entry.kind == Kind.SAVE && entry.claim.unsaved)) {
                offers.put(entry.claim, entry);
                return;
            }
            first = urgent.isEmpty();
            offers.remove(entry.claim);
            Entry overtaken = urgent.put(entry.claim, entry);
            if (overtaken != null) {
                entry.outcome.whenComplete((done, failure) -> settle(overtaken, failure));
            }
        }
        if (first) {
            wake.run();
        }
    }

    /** The oldest entry whose room is not yet in the batch, to which it adds that room. */
    synchronized @Nullable Entry poll(boolean fromUrgent, Set<RoomClaim> batch) {
        for (Iterator<Entry> entries = (fromUrgent ? urgent : offers).values().iterator(); entries.hasNext(); ) {
            Entry entry = entries.next();
            // An offer is newer than its room's urgent entry, so it waits until that has gone.
            if ((fromUrgent || !urgent.containsKey(entry.claim)) && batch.add(entry.claim)) {
                entries.remove();
                return entry;
            }
        }
        return null;
    }

    synchronized void retry(Entry entry) {
        if (entry.kind != Kind.COMMIT && !urgent.containsKey(entry.claim)) {
            (entry.kind == Kind.LAST ? urgent : offers).putIfAbsent(entry.claim, entry);
        }
    }

    synchronized int size(boolean ofUrgent) {
        return (ofUrgent ? urgent : offers).size();
    }

    static void settle(Entry entry, @Nullable Throwable failure) {
        if (failure == null) {
            entry.outcome.complete(null);
        } else {
            entry.outcome.completeExceptionally(failure);
        }
    }
}
