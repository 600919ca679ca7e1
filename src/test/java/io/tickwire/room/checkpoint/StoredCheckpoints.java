package io.tickwire.room.checkpoint;

import io.tickwire.game.Identity;
import io.tickwire.room.members.Member;
import java.util.List;

/** Takes checkpoints apart and puts them together, for the tests of rooms. */
public final class StoredCheckpoints {
    public static final int MAX_BYTES = CheckpointContainer.MAX_BYTES;

    private StoredCheckpoints() {}

    public static List<byte[]> open(byte[] checkpoint) {
        return CheckpointContainer.open(checkpoint);
    }

    public static byte[] seal(List<byte[]> parts) {
        return CheckpointContainer.seal(parts);
    }

    public static List<Identity> members(byte[] checkpoint) {
        return Checkpoint.decode(open(checkpoint), List.of()).roster().members().stream()
                .map(Member.Saved::identity)
                .toList();
    }
}
