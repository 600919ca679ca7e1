package io.tickwire.room.members;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomState;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.world.SyncMode;
import io.tickwire.save.Retiming;
import io.tickwire.simulation.Op;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A room's state, and the hooks and timeouts that move it on. Its timeouts run on room time, so a pause stops them. */
@Internal
public final class Lifecycle {
    public record Saved(RoomState state, long deadline, Optional<Reason> reason) {}

    /** How long a room stays awake for what is not a player: an alarm, a message or an admin. */
    private static final Duration BRIEFLY = Duration.ofSeconds(2);

    private final SyncMode mode;
    private final World world;
    private final Rules rules;
    private final Seating seating;
    private final boolean permanent;
    private RoomState state = RoomState.CREATED;
    private long deadline;
    private long awakeUntil;
    private @Nullable Reason reason;

    public Lifecycle(SyncMode mode, RoomSetup setup, Seating seating) {
        this.mode = mode;
        world = mode.world();
        this.rules = setup.type().rules();
        this.seating = seating;
        permanent = setup.permanent() || rules.persistence().persistent();
        deadline = Math.max(
                world.ticks(rules.timeouts().empty()),
                world.ticks(rules.timeouts().reservation()));
    }

    public RoomState state() {
        return state;
    }

    public Saved save() {
        return new Saved(state, deadline, Optional.ofNullable(reason));
    }

    public void load(Saved saved, Retiming retiming, boolean woken) {
        state = saved.state;
        deadline =
                saved.reason.isPresent() ? retiming.deadline(saved.deadline) : retiming.emptyDeadline(saved.deadline);
        reason = saved.reason.orElse(null);
        if (woken) {
            deadline = world.tick();
            stayAwake();
        }
    }

    public void stayAwake() {
        awakeUntil = world.tick() + world.ticks(BRIEFLY);
    }

    /** Whether it is persistent, and has had no players for long enough. */
    public boolean isSleepy() {
        return rules.persistence().persistent()
                && reason == null
                && state != RoomState.ACTIVE
                && world.tick() >= Math.max(deadline, awakeUntil);
    }

    public void update(int players, long now) {
        seating.expire(now);
        if (reason != null) {
            return;
        }
        if (players > 0) {
            state = RoomState.ACTIVE;
        } else if (state == RoomState.ACTIVE) {
            state = RoomState.EMPTY;
            deadline = world.tick() + world.ticks(rules.timeouts().empty());
            mode.apply(new Op.Empty());
        } else if (!permanent && world.tick() >= deadline && seating.closeIfVacant()) {
            close(new Reason(Reason.EMPTY, "The room had no players"), Duration.ZERO);
        }
    }

    /** The first reason stands, but a later call can shorten the wait. */
    public void close(Reason why, Duration closingTime) {
        long end = world.tick() + world.ticks(closingTime);
        if (reason != null) {
            deadline = Math.min(deadline, end);
            return;
        }
        reason = why;
        state = RoomState.CLOSING;
        deadline = end;
        seating.close();
        mode.apply(new Op.Close(why));
    }

    /** The reason to end with, once the closing time is over. */
    public Optional<Reason> due() {
        return world.tick() >= deadline ? Optional.ofNullable(reason) : Optional.empty();
    }

    public boolean hasEnded() {
        return state == RoomState.CLOSED || state == RoomState.SLEEPING;
    }

    public void end(RoomState last) {
        state = last;
        seating.close();
    }
}
