package io.tickwire.server;

import io.tickwire.Internal;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.game.RoomType;
import io.tickwire.room.Keeper;
import io.tickwire.room.RoomFactory;
import io.tickwire.schema.WireException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Loads saves as a node would, into rooms that never tick, and reports those that this build refuses. */
@Internal
public final class SaveCheck {
    private static final int IDS_SHOWN = 5;

    private static final class Nowhere implements Keeper {
        @Override
        public boolean owns() {
            return false;
        }

        @Override
        public boolean isWritable() {
            return false;
        }

        @Override
        public void offer(Supplier<byte[]> checkpoint) {}

        @Override
        public CompletableFuture<Void> commit(Supplier<byte[]> checkpoint) {
            return CompletableFuture.failedFuture(StorageFailure.refusal());
        }
    }

    private final Map<String, RoomType> types = new HashMap<>();
    private final RoomFactory factory;
    private final Map<String, List<String>> roomsByProblem = new TreeMap<>();
    private int checked;

    public SaveCheck(List<RoomType> types, RoomFactory factory) {
        types.forEach(type -> this.types.put(type.name(), type));
        this.factory = factory;
    }

    public void check(StoredRoom room, byte[] checkpoint) {
        checked++;
        try {
            RoomType type = types.get(room.type());
            if (type == null) {
                throw new WireException("this build has no such room type");
            }
            factory.restore(room.toSetup(type), new Nowhere(), checkpoint);
        } catch (RuntimeException | StackOverflowError failure) {
            String problem = failure instanceof WireException ? failure.getMessage() : failure.toString();
            roomsByProblem
                    .computeIfAbsent(room.type() + ": " + problem, first -> new ArrayList<>())
                    .add(room.id());
        }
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
