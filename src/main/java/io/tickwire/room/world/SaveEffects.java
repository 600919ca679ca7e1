package io.tickwire.room.world;

import io.tickwire.Internal;
import io.tickwire.room.context.SaveEffect;
import java.util.ArrayList;
import java.util.List;

/** What the room's saves are to do beyond the room, in order, until the store is known to have it. */
@Internal
public final class SaveEffects {
    static final int MAX_UNSAVED = 100_000;

    /** @param first how many the room had before these */
    public record Captured(long first, List<SaveEffect> effects) {
        public long end() {
            return first + effects.size();
        }
    }

    private final List<SaveEffect> unsaved = new ArrayList<>();
    private long first;
    private long captured;
    private volatile long written;

    /** How many there have been. With the room and its epoch, that names the next for good. */
    public long count() {
        return first + unsaved.size();
    }

    public void add(SaveEffect effect) {
        unsaved.add(effect);
    }

    /** For the game's own, which an outage could otherwise pile up without end. */
    void addWithinLimit(SaveEffect effect) {
        if (unsaved.size() >= MAX_UNSAVED) {
            throw new IllegalStateException(
                    "At most " + MAX_UNSAVED + " messages and published records can wait for a save");
        }
        add(effect);
    }

    void undoTo(long count) {
        unsaved.subList((int) (count - first), unsaved.size()).clear();
        captured = Math.min(captured, count);
    }

    /** Whether any has come since the last call. */
    public boolean takeNews() {
        boolean news = count() > captured;
        captured = count();
        return news;
    }

    public Captured capture() {
        return new Captured(first, List.copyOf(unsaved));
    }

    /** Those of a capture that the store may lack. For the writer's thread. */
    public List<SaveEffect> unwritten(Captured capture) {
        return capture.effects.subList(
                (int) Math.min(capture.effects.size(), Math.max(0, written - capture.first)), capture.effects.size());
    }

    /** For the writer's thread. */
    public void written(Captured capture) {
        written = Math.max(written, capture.end());
    }

    /** Not while anything can still be undone. */
    public void forgetWritten() {
        long upTo = written;
        if (upTo > first) {
            unsaved.subList(0, (int) (upTo - first)).clear();
            first = upTo;
        }
    }
}
