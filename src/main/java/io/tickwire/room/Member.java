package io.tickwire.room;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Identity;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.Limits;
import io.tickwire.protocol.RateLimit;
import io.tickwire.protocol.ServerMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A player or spectator with a place in the room, which outlasts any one connection. */
final class Member {
    private static final int FULL_STATES_PER_SECOND = 1;
    private static final int FULL_STATE_BURST = 4;

    final Identity identity;

    /** {@link Entity#WORLD} for a spectator. */
    final Entity entity;

    /** On the member and not the connection, so that reconnecting does not refill them. */
    final RateLimit fullStates;

    final RateLimit commands;

    /** Null while dropped. */
    @Nullable
    Outbox outbox;

    /** Has asked to leave in this tick, so the close that follows is no drop. */
    boolean leaving;

    long droppedAt;
    long session;
    int desyncs;

    /** The latest input since the last tick, still unread. */
    ClientMessage.@Nullable Input input;

    private final Map<Long, byte[]> answers = new LinkedHashMap<>();
    private long lastCommand;
    private long lastRepeat;

    Member(Identity identity, Entity entity, int commandRate, long now) {
        this.identity = identity;
        this.entity = entity;
        fullStates = new RateLimit(FULL_STATES_PER_SECOND, FULL_STATE_BURST, now);
        commands = new RateLimit(commandRate, 2.0 * commandRate, now);
    }

    boolean isSpectator() {
        return entity.id() == 0;
    }

    void connect(Outbox fresh) {
        outbox = fresh;
        input = null;
        lastRepeat = 0;
    }

    void startSession(long number) {
        session = number;
        lastCommand = 0;
        answers.clear();
    }

    /** The answer to a command that has been handled before, or null for a new one. */
    byte @Nullable [] earlierAnswer(long sequence) {
        if (sequence > lastCommand) {
            return null;
        }
        byte[] answer = answers.get(sequence);
        return answer != null
                ? answer
                : new ServerMessage.Refused(sequence, Code.OUTCOME_UNKNOWN, "A later command has been handled")
                        .encode();
    }

    /** Once on each connection and in order, or a few bytes could ask for a large answer without end. */
    boolean mayRepeat(long sequence) {
        boolean first = sequence > lastRepeat;
        lastRepeat = Math.max(lastRepeat, sequence);
        return first;
    }

    void remember(long sequence, byte[] answer) {
        lastCommand = sequence;
        answers.put(sequence, answer);
        if (answers.size() > Limits.COMMAND_WINDOW) {
            answers.remove(answers.keySet().iterator().next());
        }
    }
}
