package io.tickwire.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.client.JoinedRoom;
import io.tickwire.client.LockstepRoom;
import io.tickwire.client.LockstepSettings;
import io.tickwire.protocol.MatchRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Two players of one lockstep room, whose inputs keep changing. */
final class Rivals {
    private static final int FRAMES = 20;

    private final Party party;
    private final String roomId;
    private final List<LockstepRoom> rooms = new ArrayList<>();

    Rivals(Party party, NodeProcess lobby, String roomId) {
        this.party = party;
        this.roomId = roomId;
        for (int stride : List.of(3, 5)) {
            LockstepRoom room =
                    Party.guest(lobby).joinLockstep(MatchRequest.room(roomId), LockstepSettings.of(Fair.LOCKSTEP));
            rooms.add(room);
            party.add(room, () -> room.input(new Fair.Push((int) (room.tick() / stride % 9))));
        }
    }

    /** Both go on to simulate the frames that the server is at now, with its checksums, and never needed a repair. */
    void agreeWith(NodeProcess node) {
        Party.await(
                "the lockstep players to be back",
                () -> party.read(() -> rooms.stream().allMatch(room -> room.state() == JoinedRoom.State.LIVE)));
        long first = 1 + node.admin("GET", "/rooms/" + roomId).path("tick").asLong();
        party.until(
                "lockstep frames", () -> rooms.stream().allMatch(room -> room.confirmedTick() > first + 2 * FRAMES));
        Map<Long, Long> server = new HashMap<>();
        node.admin("GET", "/rooms/" + roomId + "/frames")
                .path("items")
                .forEach(frame -> server.put(
                        frame.path("tick").asLong(), frame.path("checksum").asLong()));
        party.run(() -> rooms.forEach(room -> {
            assertThat(room.log())
                    .filteredOn(frame -> frame.checksum().isPresent() && server.containsKey(frame.tick()))
                    .filteredOn(frame -> frame.tick() >= first)
                    .hasSizeGreaterThanOrEqualTo(FRAMES)
                    .allSatisfy(frame -> assertThat(frame.checksum()).hasValue(server.get(frame.tick())));
            assertThat(room.stats().desyncs()).isZero();
            assertThat(room.confirmedWorld()
                            .get(room.player(), Fair.Trail.class)
                            .value())
                    .isNotZero();
        }));
    }
}
