package io.tickwire.room.context;

import io.tickwire.Internal;
import java.time.Instant;

/**
 * A restored room cannot know which entity ids, timer ids and session numbers it gave out after its save, least of all
 * when that save comes from a backup. So the store takes each new epoch from its clock, and each epoch numbers from a
 * range of its own. That holds for any room that uses fewer than half a million numbers a second on average.
 */
@Internal
public final class Epochs {
    /** A restored room's epoch is at least the seconds since then. */
    public static final Instant ORIGIN = Instant.parse("2026-01-01T00:00:00Z");

    private static final long NUMBERS_PER_EPOCH = 1 << 20;

    /** Some 68 years. A clock that is wildly ahead must not use up the numbers. */
    private static final long LAST_RANGE = 1L << 31;

    private Epochs() {}

    /** Where a counter that was saved with this value goes on in a later epoch. */
    public static long resume(long saved, long epoch) {
        return Math.max(saved + NUMBERS_PER_EPOCH, Math.min(epoch, LAST_RANGE) * NUMBERS_PER_EPOCH);
    }
}
