package io.tickwire.netcode.timing;

import io.tickwire.Internal;
import io.tickwire.protocol.ServerMessage;
import java.util.function.LongConsumer;

/** Says which ticks a lockstep client owes input for, on one connection. Times are seconds on the client's clock. */
@Internal
public final class InputSchedule {
    private final ServerClock server;
    private final InputClock clock;
    private long acknowledged;
    private long inputTick;

    public InputSchedule(int tickRate, long tick, double now) {
        server = new ServerClock(tickRate, tick, now);
        clock = new InputClock(server, tickRate);
    }

    public ServerClock server() {
        return server;
    }

    /** The last tick that was due, or 0. */
    public long inputTick() {
        return inputTick;
    }

    public void ticked(ServerMessage.Tick message, double now) {
        server.heard(message.tick(), now);
        clock.keepBuffered(message.wanted());
        acknowledged = Math.max(acknowledged, message.tick());
    }

    /** After a jump back, ticks are due again: its usual cause is a pause, in which the server keeps no input. */
    public void forEachDue(double now, LongConsumer due) {
        InputClock.Motion motion = clock.move(acknowledged, now);
        if (motion == InputClock.Motion.STOPPED) {
            return;
        } else if (motion == InputClock.Motion.JUMPED) {
            inputTick = Math.max(acknowledged, (long) clock.position() - 1);
        }
        for (int i = 0; i < InputClock.MOST_TICKS_AT_ONCE && inputTick < (long) clock.position(); i++) {
            due.accept(++inputTick);
        }
    }
}
