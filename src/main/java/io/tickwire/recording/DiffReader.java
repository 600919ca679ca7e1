package io.tickwire.recording;

import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.replica.Replica;
import io.tickwire.schema.Schema;
import io.tickwire.schema.WireException;
import java.util.List;

/** Plays a replicated room as a client would, from the recording's own schema. */
final class DiffReader implements TickReader {
    private final Replica replica;

    DiffReader(Schema schema) {
        replica = new Replica(schema);
    }

    @Override
    public void load(byte[] keyframe) {
        if (!(ServerMessage.decode(keyframe).get(0) instanceof ServerMessage.FullState state)) {
            throw new WireException("a keyframe is no FullState");
        }
        check(replica.accept(state));
    }

    @Override
    public void play(byte[] ticks, long until) {
        for (ServerMessage message : ServerMessage.decode(ticks)) {
            if (message instanceof ServerMessage.Diff diff && diff.tick() <= until) {
                check(replica.accept(diff));
            }
        }
    }

    @Override
    public List<Replica.Held> contents() {
        return replica.contents();
    }

    private static void check(Replica.Outcome outcome) {
        if (outcome instanceof Replica.Outcome.OutOfStep fault) {
            throw new WireException(fault.detail());
        }
    }
}
