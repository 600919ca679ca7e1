package io.tickwire.cluster.memory;

import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.RoomStore.EarlierSave;
import io.tickwire.cluster.RoomStore.Sleeper;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.cluster.Write;
import io.tickwire.room.context.EncodedSave;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A room in memory, with its saves. {@link RoomRows} changes whatever it indexes. */
final class RoomRow {
    private static final class Kept {
        final byte[] checkpoint;
        boolean exchanged;

        Kept(byte[] checkpoint) {
            this.checkpoint = checkpoint;
        }
    }

    final long seq;
    StoredRoom room;
    Optional<String> owner;
    Optional<String> successor = Optional.empty();
    Optional<String> problem = Optional.empty();
    Optional<Sleeper> sleeper = Optional.empty();
    Optional<byte[]> checkpoint = Optional.empty();
    final List<byte[]> changes = new ArrayList<>();

    private final NavigableMap<Long, Kept> earlier = new TreeMap<>();

    RoomRow(long seq, StoredRoom room, String owner) {
        this.seq = seq;
        this.room = room;
        this.owner = Optional.of(owner);
    }

    boolean isOwnedBy(String node) {
        return owner.filter(node::equals).isPresent();
    }

    boolean isOwnedBy(String node, long epoch) {
        return isOwnedBy(node) && room.epoch() == epoch;
    }

    void renumber(long epoch, Optional<String> startupKey) {
        room = new StoredRoom(
                room.id(),
                room.type(),
                room.properties(),
                room.listed(),
                room.invite(),
                room.key(),
                room.permanent(),
                startupKey,
                room.seed(),
                epoch);
    }

    void save(Write write) {
        EncodedSave save = write.save();
        if (save.isWhole()) {
            replace(save.bytes());
        } else if (save.kind() == EncodedSave.Kind.CHANGES) {
            changes.add(save.bytes());
        }
        if (save.exchanges()) {
            earlier.values().forEach(kept -> kept.exchanged = true);
        }
        if (write.keepsSave()) {
            earlier.put(save.at(), new Kept(save.bytes()));
        }
        if (write instanceof Write.Rewind rewind) {
            Optional.ofNullable(earlier.get(rewind.to())).ifPresent(kept -> replace(kept.checkpoint));
        }
        if (earlier.size() > RoomStore.EARLIER_SAVES) {
            earlier.pollFirstEntry();
        }
    }

    List<EarlierSave> earlierSaves() {
        return earlier.descendingMap().entrySet().stream()
                .map(kept ->
                        new EarlierSave(kept.getKey(), kept.getValue().checkpoint.length, kept.getValue().exchanged))
                .toList();
    }

    private void replace(byte[] whole) {
        checkpoint = Optional.of(whole);
        changes.clear();
    }
}
