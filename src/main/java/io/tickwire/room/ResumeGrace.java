package io.tickwire.room;

import io.tickwire.game.World;
import io.tickwire.simulation.Op;
import java.time.Duration;

/** The time after a restore in which those who were connected can come back without the game's noticing. */
final class ResumeGrace {
    static final Duration LENGTH = Duration.ofSeconds(10);

    /** Longer than a planned move, which must change nothing, and too short to run far on a key that was down. */
    static final Duration INPUT_HELD = Duration.ofSeconds(1);

    private final Room room;
    private final long releaseAt;
    private final long endAt;

    ResumeGrace(Room room) {
        this.room = room;
        World world = room.world();
        releaseAt = world.tick() + world.ticks(INPUT_HELD);
        endAt = world.tick() + world.ticks(LENGTH);
    }

    /** Once in each tick of room time. Returns whether it goes on. */
    boolean update() {
        long tick = room.world().tick();
        for (Member member : room.roster.members()) {
            if (member.awaited && tick >= endAt) {
                room.roster.drop(member);
            } else if (member.awaited && tick == releaseAt) {
                room.journal.apply(new Op.Release(member.entity));
            }
        }
        return tick < endAt;
    }
}
