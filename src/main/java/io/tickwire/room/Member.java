package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Identity;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.RateLimit;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A player or spectator with a place in the room, which outlasts any one connection. */
@Internal
public final class Member {
    /** @param droppedAt empty for one who is connected, as far as the game knows */
    record Saved(
            Identity identity, Entity entity, long session, OptionalLong droppedAt, AppliedCommands.Saved ledger) {}

    private static final int FULL_STATES_PER_SECOND = 1;
    private static final int FULL_STATE_BURST = 4;

    public final Identity identity;

    /** {@link Entity#WORLD} for a spectator. */
    final Entity entity;

    /** On the member and not the connection, so that reconnecting does not refill them. */
    final RateLimit fullStates;

    final RateLimit commands;

    /** Null while dropped or awaited. */
    @Nullable
    Outbox outbox;

    /** Has asked to leave in this tick, so the close that follows is no drop. */
    boolean leaving;

    long droppedAt;
    long session;
    int desyncs;

    /** The latest input since the last tick, still unread. */
    ClientMessage.@Nullable Input input;

    /** Was connected when the room was saved, and is yet to be back. The game has not been told. */
    boolean awaited;

    AppliedCommands ledger = new AppliedCommands(AppliedCommands.Saved.EMPTY);

    /** The last command whose answer has been repeated on this connection. */
    long lastRepeat;

    Member(Identity identity, Entity entity, int commandRate, long now) {
        this.identity = identity;
        this.entity = entity;
        fullStates = new RateLimit(FULL_STATES_PER_SECOND, FULL_STATE_BURST, now);
        commands = new RateLimit(commandRate, 2.0 * commandRate, now);
    }

    Member(Saved saved, int commandRate) {
        this(saved.identity, saved.entity, commandRate, 0);
        session = saved.session;
        awaited = saved.droppedAt.isEmpty();
        droppedAt = saved.droppedAt.orElse(0);
        ledger = new AppliedCommands(saved.ledger);
    }

    Saved save() {
        return new Saved(
                identity,
                entity,
                session,
                isDropped() ? OptionalLong.of(droppedAt) : OptionalLong.empty(),
                ledger.save());
    }

    boolean isDropped() {
        return outbox == null && !awaited;
    }

    public boolean isSpectator() {
        return entity.id() == 0;
    }

    void connect(Outbox fresh) {
        outbox = fresh;
        awaited = false;
        input = null;
        lastRepeat = 0;
    }

    void startSession(long number) {
        session = number;
        ledger = new AppliedCommands(AppliedCommands.Saved.EMPTY);
    }

    /** Once on each connection and in order, or a few bytes could ask for a large answer without end. */
    boolean mayRepeat(long sequence) {
        boolean first = sequence > lastRepeat;
        lastRepeat = Math.max(lastRepeat, sequence);
        return first;
    }
}
