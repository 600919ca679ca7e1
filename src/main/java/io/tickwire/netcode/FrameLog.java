package io.tickwire.netcode;

import io.tickwire.Internal;
import io.tickwire.simulation.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** What happened in the last frames, for finding a desync. A frame that is simulated again replaces its entry. */
@Internal
public final class FrameLog {
    public static final int FRAMES = 600;
    public static final int LINES_PER_FRAME = 32;
    public static final int LINE_LENGTH = 256;

    /**
     * One frame.
     *
     * @param checksum present once the frame is confirmed
     * @param lines what the game wrote with {@code world.log}
     */
    public record Entry(long tick, List<Op> ops, Optional<Integer> checksum, List<String> lines) {
        /** The same on the server and in both clients, so that their logs can be laid side by side. */
        public List<String> opsAsText() {
            List<String> texts = new ArrayList<>();
            for (Op op : ops) {
                String text = op.toString();
                texts.add(text.endsWith("[]") ? text.substring(0, text.length() - 2) : text);
            }
            return texts;
        }
    }

    private final NavigableMap<Long, Entry> entries = new TreeMap<>();

    public void put(long tick, List<Op> ops, Optional<Integer> checksum, List<String> lines) {
        List<String> kept = new ArrayList<>();
        for (String line : lines.subList(0, Math.min(lines.size(), LINES_PER_FRAME))) {
            kept.add(line.substring(0, Math.min(line.length(), LINE_LENGTH)));
        }
        entries.put(tick, new Entry(tick, ops, checksum, kept));
        if (entries.size() > FRAMES) {
            entries.remove(entries.firstKey());
        }
    }

    void forgetAfter(long tick) {
        while (!entries.isEmpty() && entries.lastKey() > tick) {
            entries.remove(entries.lastKey());
        }
    }

    public Optional<Entry> at(long tick) {
        return Optional.ofNullable(entries.get(tick));
    }

    /** Oldest first. */
    public List<Entry> entries() {
        return new ArrayList<>(entries.values());
    }
}
