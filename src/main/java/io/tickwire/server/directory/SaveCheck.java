package io.tickwire.server.directory;

import io.tickwire.Internal;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.game.RoomType;
import io.tickwire.room.RoomFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Loads saves as a node would, into rooms that never tick, and reports those that this build refuses. */
@Internal
public final class SaveCheck {
    private static final int IDS_SHOWN = 5;

    private final RoomTypes types;
    private final Map<String, List<String>> roomsByProblem = new TreeMap<>();
    private int checked;

    public SaveCheck(List<RoomType> types, RoomFactory factory) {
        this.types = new RoomTypes(types, factory);
    }

    public void check(StoredRoom room, byte[] checkpoint) {
        checked++;
        types.problemWith(room, checkpoint)
                .ifPresent(problem -> roomsByProblem
                        .computeIfAbsent(room.type() + ": " + problem, first -> new ArrayList<>())
                        .add(room.id()));
    }

    public boolean passed() {
        return roomsByProblem.isEmpty();
    }

    /** A paragraph for each problem, and then the count. */
    public String report() {
        StringBuilder report = new StringBuilder();
        roomsByProblem.forEach((problem, ids) -> report.append(problem)
                .append("\nRooms: ")
                .append(String.join(", ", ids.subList(0, Math.min(ids.size(), IDS_SHOWN))))
                .append(ids.size() > IDS_SHOWN ? " and " + (ids.size() - IDS_SHOWN) + " more\n\n" : "\n\n"));
        int refused = roomsByProblem.values().stream().mapToInt(List::size).sum();
        return report + "This build loads " + (checked - refused) + " of " + checked + " saved rooms.";
    }
}
