package io.tickwire.replication.replica;

import io.tickwire.Internal;
import io.tickwire.protocol.ClientMessage.Resync;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Schema;
import io.tickwire.schema.WireException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The client's half: a copy of a view that changes only by whole, checked messages, and that knows when it has fallen
 * out of step. It keeps every component of the server's schema, so that checksums hold for an older client too.
 */
@Internal
public final class Replica {
    /** What became of a message. */
    public sealed interface Outcome {
        /** The edits of a FullState start from an empty world. */
        record Applied(Edits edits, boolean fromEmpty) implements Outcome {}

        record Ignored() implements Outcome {}

        /** Ask for a FullState. This comes once for each episode, and once more if the FullState is bad. */
        record OutOfStep(Resync.Cause cause, String detail) implements Outcome {}

        /** Two FullStates in a row were bad, so asking again would only loop. */
        record Broken(String detail) implements Outcome {}
    }

    /** An entity with its components as wire values. A root's parent is 0. */
    public record Held(long id, long parent, Map<Schema.Type, List<Object>> components) {}

    private WireWorld world;
    private long revision = -1;
    private long tick;
    private boolean inStep;
    private boolean asked;
    private boolean lastFullStateFailed;

    public Replica(Schema schema) {
        world = new WireWorld(schema.components());
    }

    /** The revision that it holds, or -1 before the first FullState. */
    public long revision() {
        return revision;
    }

    /** The server's tick at the last message that was applied. */
    public long tick() {
        return tick;
    }

    public boolean isInStep() {
        return inStep;
    }

    /** All that it holds by id, with the singletons as entity 0. */
    public List<Held> contents() {
        List<Held> contents = new ArrayList<>();
        new TreeMap<>(world.rows).forEach((id, row) -> {
            Map<Schema.Type, List<Object>> components = new LinkedHashMap<>();
            new TreeMap<>(row.components).forEach((place, fields) -> components.put(world.types.get(place), fields));
            contents.add(new Held(id, row.parent, components));
        });
        return contents;
    }

    public int checksum() {
        return world.checksum();
    }

    public Outcome accept(ServerMessage.FullState state) {
        if (inStep && state.revision() < revision) {
            return new Outcome.Ignored();
        }
        WireWorld built = new WireWorld(world.types);
        Edits edits;
        try {
            edits = new ChangeReader(built, state.changes()).read();
            built.apply(edits);
            if (built.checksum() != state.checksum()) {
                throw new WireException("its checksum does not match its contents");
            }
        } catch (WireException e) {
            return refuseFullState(String.valueOf(e.getMessage()));
        }
        world = built;
        revision = state.revision();
        tick = state.tick();
        inStep = true;
        asked = false;
        lastFullStateFailed = false;
        return new Outcome.Applied(edits, true);
    }

    public Outcome accept(ServerMessage.Diff diff) {
        if (diff.target() <= revision) {
            return new Outcome.Ignored();
        }
        if (!inStep || diff.source() != revision) {
            return fallOutOfStep(Resync.Cause.GAP, "a diff starts at revision " + diff.source() + ", not " + revision);
        }
        Edits edits;
        try {
            edits = new ChangeReader(world, diff.changes()).read();
        } catch (WireException e) {
            return fallOutOfStep(Resync.Cause.INVALID, String.valueOf(e.getMessage()));
        }
        world.apply(edits);
        revision = diff.target();
        tick = diff.tick();
        return new Outcome.Applied(edits, false);
    }

    public Outcome accept(ServerMessage.Checksum expected) {
        if (!inStep || expected.revision() != revision) {
            return fallOutOfStep(
                    Resync.Cause.GAP, "a checksum is for revision " + expected.revision() + ", not " + revision);
        }
        return expected.checksum() == checksum()
                ? new Outcome.Ignored()
                : fallOutOfStep(Resync.Cause.CHECKSUM, "the checksum differs at revision " + revision);
    }

    /** For a body that could not be read at all, and so may have held anything. */
    public Outcome acceptUnreadable(String detail) {
        return inStep ? fallOutOfStep(Resync.Cause.INVALID, detail) : refuseFullState(detail);
    }

    private Outcome refuseFullState(String detail) {
        if (lastFullStateFailed) {
            return new Outcome.Broken("Two FullStates in a row were refused; the last because " + detail);
        }
        lastFullStateFailed = true;
        asked = false;
        return fallOutOfStep(Resync.Cause.INVALID, detail);
    }

    private Outcome fallOutOfStep(Resync.Cause cause, String detail) {
        inStep = false;
        if (asked) {
            return new Outcome.Ignored();
        }
        asked = true;
        return new Outcome.OutOfStep(cause, detail);
    }
}
