package io.tickwire.server.matchmaking;

import static io.tickwire.testkit.Purse.refusalOf;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.room.Room;
import io.tickwire.server.Matchmaker;
import io.tickwire.server.Reservation;
import io.tickwire.server.directory.RoomCodes;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Earn;
import io.tickwire.testkit.RawClient;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatchmakingTest {
    private static final MatchRequest ANY = MatchRequest.type("purse");

    private final TestServer server = TestServer.of(Purse.game()
            .maxPlayers(3)
            .maxSpectators(1)
            .property("mode", "calm", "wild")
            .property("title")
            .build());
    private final Matchmaker matchmaker = server.parts().matchmaker();

    private String match(String player, MatchRequest request) {
        return matchmaker.match(new Identity(player, player), request).roomId();
    }

    @Test
    void playersFillOneRoomBeforeAnotherOpensAndAskingTwiceTakesOneSeat() {
        String first = match("a", ANY);
        assertThat(List.of(match("a", ANY), match("b", ANY), match("c", MatchRequest.type(" Purse ")), match("a", ANY)))
                .containsOnly(first);
        assertThat(match("d", ANY)).isNotEqualTo(first);
    }

    @Test
    void propertiesPickARoomAndReachItsWorldAndClients() {
        TestPlayer wild = server.player("a").join(ANY.with("mode", "wild"));
        assertThat(wild.room().world().property("mode")).isEqualTo("wild");
        assertThat(wild.client().properties()).isEqualTo(Map.of("mode", "wild", "title", ""));
        assertThat(match("b", ANY.with("mode", "calm")))
                .isNotEqualTo(wild.room().id());
        assertThat(match("c", ANY.with("mode", "wild"))).isEqualTo(wild.room().id());
    }

    @Test
    void anAccentMatchesHoweverTheKeyboardWritesIt() {
        assertThat(match("a", ANY.with("title", "cafe\u0301"))).isEqualTo(match("b", ANY.with("title", "caf\u00e9")));
        assertThat(match("c", ANY.with("title", "cafe\u0301"))).isEqualTo(match("a", ANY));
    }

    @Test
    void aWrongTypeOrPropertyIsNamedAndOpensNoRoom() {
        assertThatThrownBy(() -> match("a", MatchRequest.type("chess"))).hasMessageContainingAll("chess", "purse");
        assertThatThrownBy(() -> match("a", ANY.with("map", "x"))).hasMessageContainingAll("map", "mode");
        assertThatThrownBy(() -> match("a", ANY.with("mode", "x"))).hasMessageContaining("[calm, wild]");
        assertThatThrownBy(() -> match("a", ANY.with("title", "x".repeat(65)))).hasMessageContaining("64");
        assertThat(server.parts().directory().all()).isEmpty();
    }

    @Test
    void anInviteWorksHoweverItIsTyped() {
        Reservation room = matchmaker.match(new Identity("a", "a"), MatchRequest.newPrivate("purse"));
        String code = room.invite().orElseThrow();
        assertThat(match(
                        "b",
                        MatchRequest.invite(" " + code.substring(0, 4).toLowerCase(Locale.ROOT) + " - "
                                + code.substring(4) + "\n")))
                .isEqualTo(room.roomId());
        assertThat(RoomCodes.normalizeInvite("o\u2013l\u00a0I\uff41")).isEqualTo("011A");
        assertThat(refusalOf(() -> match("c", MatchRequest.invite("nonsense")))).isEqualTo(Code.NO_SUCH_INVITE);
        server.advance(ofMinutes(1));
        assertThat(refusalOf(() -> match("c", MatchRequest.invite(code)))).isEqualTo(Code.NO_SUCH_INVITE);
    }

    @Test
    void aPrivateRoomIsNeitherListedNorMatchedNorEnteredByItsId() {
        TestRoom room =
                server.player("a").join(MatchRequest.newPrivate("purse")).room();
        String open = match("b", ANY);
        assertThat(matchmaker.listed(Optional.empty(), 0, 10).rooms())
                .extracting(PublicRooms.Listing::id)
                .containsExactly(open);
        assertThat(refusalOf(() -> match("c", MatchRequest.room(room.id())))).isEqualTo(Code.NO_SUCH_ROOM);
        RawClient player = RawClient.joining(server, "c", room.id());
        RawClient spectator = RawClient.joining(server, "d", room.id(), "role", "spectator");
        room.tick(1);
        assertThat(List.of(player.error(), spectator.error()))
                .containsOnly(RawClient.joining(server, "c", "nothing").error())
                .doesNotContain("");
    }

    @Test
    void aReservationHoldsASeatUntilItExpires() {
        MatchRequest room =
                MatchRequest.room(server.player("a").join(ANY).room().id());
        match("a", room);
        match("b", room);
        match("c", room);
        server.advance(ofSeconds(14));
        assertThat(refusalOf(() -> match("d", room))).isEqualTo(Code.ROOM_FULL);
        server.advance(ofSeconds(2));
        match("d", room);
        match("e", room);
        assertThat(refusalOf(() -> match("f", room))).isEqualTo(Code.ROOM_FULL);
    }

    @Test
    void aLockedRoomTakesOnlyThoseItHasPromisedAndSpectators() {
        TestRoom room = server.player("a").join(ANY).room();
        match("b", ANY);
        room.world().lock();
        room.tick(1);
        assertThat(refusalOf(() -> match("c", MatchRequest.room(room.id())))).isEqualTo(Code.ROOM_LOCKED);
        assertThat(server.player("b").join(ANY).room().id()).isEqualTo(room.id());
        assertThat(match("eye", ANY.asSpectator())).isEqualTo(room.id());
        assertThat(match("c", ANY)).isNotEqualTo(room.id());
        room.world().unlock();
        room.tick(1);
        assertThat(match("d", ANY)).isEqualTo(room.id());
    }

    @Test
    void aSpectatorWatchesButCannotActOrOpenARoom() {
        assertThat(refusalOf(() -> match("eye", ANY.asSpectator()))).isEqualTo(Code.NO_SUCH_ROOM);
        TestPlayer ann = server.player("ann").join(ANY);
        TestPlayer eye = server.player("eye").join(ANY.asSpectator());
        assertThat(eye.entity()).isEqualTo(Entity.WORLD);
        assertThat(eye.world().entities()).containsExactly(ann.entity());
        assertThat(refusalOf(() -> eye.command(new Earn(1)))).isEqualTo(Code.SPECTATOR);
        MatchRequest room = MatchRequest.room(ann.room().id());
        assertThat(refusalOf(() -> match("eye2", room.asSpectator()))).isEqualTo(Code.ROOM_FULL);
        assertThat(refusalOf(() -> match("eye", room))).isEqualTo(Code.INVALID);
        ann.client().leave();
        server.advance(ofSeconds(31));
        assertThat(Purse.ending(eye)).isEqualTo(Reason.EMPTY);
    }

    @Test
    void concurrentPlayersFillRoomsExactly() throws Exception {
        List<String> rooms = race(300, i -> match("p" + i, ANY));
        assertThat(rooms.stream().collect(Collectors.groupingBy(id -> id, Collectors.counting())))
                .hasSize(100)
                .allSatisfy((id, players) -> assertThat(players).isEqualTo(3));
    }

    @Test
    void reservationsAndDirectJoinsThatRaceATickingRoomNeverOverfillIt() throws Exception {
        IntStream.range(0, 16).forEach(i -> server.player("p" + i));
        for (int round = 0; round < 30; round++) {
            Room room = server.open("purse").room();
            String id = room.setup().id();
            List<RawClient> direct = new CopyOnWriteArrayList<>();
            List<String> answers = race(16, i -> {
                if (i == 0) {
                    IntStream.range(0, 20).forEach(tick -> room.tick());
                    return "ticked";
                } else if (i % 2 == 0) {
                    direct.add(RawClient.joining(server, "p" + i, id));
                    return "posted";
                }
                return refusalOf(() -> match("p" + i, MatchRequest.room(id)));
            });
            room.tick();
            assertThat(Collections.frequency(answers, "ok")
                            + direct.stream().filter(client -> !client.closed).count())
                    .isEqualTo(3);
        }
    }

    private static List<String> race(int count, IntFunction<String> work) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            CyclicBarrier start = new CyclicBarrier(4);
            List<Callable<String>> tasks = IntStream.range(0, count)
                    .<Callable<String>>mapToObj(i -> () -> {
                        start.await();
                        return work.apply(i);
                    })
                    .toList();
            List<String> results = new ArrayList<>();
            for (Future<String> result : threads.invokeAll(tasks, 1, TimeUnit.MINUTES)) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }
}
