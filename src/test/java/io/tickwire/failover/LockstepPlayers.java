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
final class LockstepPlayers {
    private static final int FRAMES = 20;

    private final ClientLoop clients;
    private final String roomId;
    private final List<LockstepRoom> rooms = new ArrayList<>();

    LockstepPlayers(ClientLoop clients, NodeProcess lobby, String roomId) {
        this.clients = clients;
        this.roomId = roomId;
        for (int stride : List.of(3, 5)) {
            LockstepRoom room = ClientLoop.guest(lobby)
                    .joinLockstep(MatchRequest.room(roomId), LockstepSettings.of(FailoverGames.LOCKSTEP));
            rooms.add(room);
            clients.add(room, () -> room.input(new FailoverGames.Push((int) (room.tick() / stride % 9))));
        }
    }

    /** Both go on to simulate the frames that the server is at now, with its checksums, and never needed a repair. */
    void agreeWith(NodeProcess node) {
        ClientLoop.await(
                "the lockstep players to be back",
                () -> clients.read(() -> rooms.stream().allMatch(room -> room.state() == JoinedRoom.State.LIVE)));
        long first = 1 + node.admin("GET", "/rooms/" + roomId).path("tick").asLong();
        clients.until(
                "lockstep frames", () -> rooms.stream().allMatch(room -> room.confirmedTick() > first + 2 * FRAMES));
        Map<Long, Long> server = new HashMap<>();
        node.admin("GET", "/rooms/" + roomId + "/frames")
                .path("items")
                .forEach(frame -> server.put(
                        frame.path("tick").asLong(), frame.path("checksum").asLong()));
        clients.run(() -> rooms.forEach(room -> {
            assertThat(room.log())
                    .filteredOn(frame -> frame.checksum().isPresent() && server.containsKey(frame.tick()))
                    .filteredOn(frame -> frame.tick() >= first)
                    .hasSizeGreaterThanOrEqualTo(FRAMES)
                    .allSatisfy(frame -> assertThat(frame.checksum()).hasValue(server.get(frame.tick())));
            assertThat(room.stats().desyncs()).isZero();
            assertThat(room.confirmedWorld()
                            .get(room.player(), FailoverGames.Trail.class)
                            .value())
                    .isNotZero();
        }));
    }
}
