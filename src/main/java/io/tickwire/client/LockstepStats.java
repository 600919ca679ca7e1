package io.tickwire.client;

import io.tickwire.client.connection.Counters;
import io.tickwire.client.lockstep.LockstepDriver;

/** The figures of a {@link LockstepRoom}. */
public final class LockstepStats extends Stats {
    private final LockstepDriver lockstep;

    LockstepStats(Counters counters, LockstepDriver lockstep) {
        super(counters, lockstep::server);
        this.lockstep = lockstep;
    }

    /** In lockstep each is one of the {@link #rollbacks}. */
    @Override
    public long corrections() {
        return rollbacks();
    }

    /** How often a confirmed frame was not the predicted one. */
    public long rollbacks() {
        return lockstep.rollback().rollbacks();
    }

    /** How many frames have been simulated again. */
    public long resimulated() {
        return lockstep.rollback().resimulated();
    }

    /** How often the server has found a wrong checksum, and repaired the world. */
    public long desyncs() {
        return lockstep.desyncs;
    }

    /** For how many frames the server has repeated this player's last input, because the next came too late. */
    public long missedInputs() {
        return lockstep.missedInputs;
    }

    /** How many frames early the server wants input: one, and more for a while after a miss. */
    public long inputBuffer() {
        return lockstep.wanted;
    }
}
