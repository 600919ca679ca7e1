package io.tickwire.room;

import static io.tickwire.testkit.Purse.refusalOf;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.Durability;
import io.tickwire.game.Identity;
import io.tickwire.game.Player;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomState;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Balance;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Earn;
import io.tickwire.testkit.Purse.Note;
import io.tickwire.testkit.RawClient;
import io.tickwire.testkit.Tally;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    private final List<String> hooks = new ArrayList<>();
    private final Tally tally = new Tally();

    private TestServer serve(RoomType.Builder game) {
        return TestServer.observed(
                1,
                tally,
                game.onCreate(world -> hooks.add("create"))
                        .onJoin((world, player) -> hooks.add("join"))
                        .onLeave((world, player, reason) -> hooks.add("leave"))
                        .onEmpty(world -> hooks.add("empty"))
                        .onClose((world, reason) -> hooks.add("close " + reason.code()))
                        .build(),
                Purse.game("other").build());
    }

    @Test
    void aRoomGoesFromCreatedToClosedThroughItsHooks() {
        TestServer server = serve(Purse.game().emptyTimeout(ofSeconds(5)));
        TestPlayer ann = server.player("ann").join("purse");
        TestRoom room = ann.room();
        assertThat(room.state()).isEqualTo(RoomState.ACTIVE);
        ann.client().leave();
        server.advance(ofSeconds(4));
        assertThat(room.state()).isEqualTo(RoomState.EMPTY);
        ann.join("purse").client().leave();
        server.advance(ofSeconds(4));
        assertThat(room.state()).isEqualTo(RoomState.EMPTY);
        server.advance(ofSeconds(2));
        assertThat(room.state()).isEqualTo(RoomState.CLOSED);
        assertThat(hooks).containsExactly("create", "join", "leave", "empty", "join", "leave", "empty", "close empty");
    }

    @Test
    void aRoomThatNobodyEntersClosesButAPermanentOneStays() {
        TestServer server = serve(Purse.game().emptyTimeout(Duration.ZERO));
        TestRoom permanent = server.open("other");
        server.parts().matchmaker().match(new Identity("ann", "ann"), MatchRequest.type("purse"));
        server.advance(ofSeconds(14));
        assertThat(tally.closed).isEmpty();
        server.advance(ofMinutes(2));
        assertThat(tally.closed).containsExactly("purse empty");
        assertThat(permanent.state()).isEqualTo(RoomState.CREATED);
    }

    @Test
    void aClosingRoomAdmitsNobodyAndEndsWithItsLastStateAndReason() {
        TestServer server = serve(
                Purse.game().closingTime(ofSeconds(3)).onClose((world, reason) -> world.setSingleton(new Coins(42))));
        TestPlayer ann = server.player("ann").join("purse");
        ann.room().world().close("Ann wins");
        server.advance(ofSeconds(2));
        assertThat(ann.room().state()).isEqualTo(RoomState.CLOSING);
        assertThat(refusalOf(() ->
                        server.player("bob").join(MatchRequest.room(ann.room().id()))))
                .isEqualTo(Code.NO_SUCH_ROOM);
        ann.room().world().close("Second thoughts");
        server.advance(ofSeconds(2));
        assertThat(ann.client().closeReason()).contains(new Reason(Reason.FINISHED, "Ann wins"));
        assertThat(ann.world().singleton(Coins.class).count()).isEqualTo(42);
        assertThat(refusalOf(() -> ann.command(new Earn(1)))).isEqualTo(Reason.FINISHED);
    }

    @Test
    void aShutdownTellsEveryClientAndOpensNoMoreRooms() {
        TestServer server = serve(Purse.game().closingTime(ofMinutes(5)));
        List<TestPlayer> players =
                List.of(server.player("ann").join("purse"), server.player("bob").join("other"));
        CompletableFuture<Void> stopped = CompletableFuture.allOf(
                server.parts().ownership().startStopping(),
                server.parts().ownership().stopRooms(false));
        server.advance(ofMillis(100));
        assertThat(stopped).isCompleted();
        assertThat(players).extracting(Purse::ending).containsOnly(Reason.SHUTDOWN);
        assertThat(refusalOf(() -> server.player("cat").join("purse"))).isEqualTo(Reason.SHUTDOWN);
    }

    @Test
    void aSystemThatKeepsThrowingStopsItsRoomAloneAndLeavesCommandsUnknown() {
        TestServer server = serve(Purse.game()
                .systems(world -> world.query(Coins.class).forEach((player, coins) -> {
                    if (coins.count() > 0) {
                        throw new IllegalStateException("hunter2");
                    }
                })));
        TestPlayer ann = server.player("ann").join("purse");
        TestPlayer bob = server.player("bob").join("other");
        assertThat(refusalOf(() -> ann.command(new Earn(1)))).isEqualTo(Code.OUTCOME_UNKNOWN);
        assertThat(Purse.ending(ann)).isEqualTo(Reason.ROOM_FAILED);
        assertThat(new String(ann.bytesReceived(), StandardCharsets.ISO_8859_1)).doesNotContain("hunter2");
        assertThat(bob.command(new Earn(1), Balance.class).count()).isEqualTo(1);
        assertThat(tally.closed).isEmpty();
        assertThat(tally.thrown).hasSize(3);
    }

    @Test
    void aFailedRoomIsLoggedWithItsIdAndCause() {
        List<String> lines = new ArrayList<>();
        java.util.logging.Logger logger = java.util.logging.Logger.getLogger(Room.class.getName());
        logger.setFilter(line -> !lines.add(line.getMessage() + ": " + line.getThrown()));
        try {
            TestRoom room = serve(Purse.game().systems(world -> {
                        throw new IllegalStateException("boom");
                    }))
                    .open("purse");
            assertThat(lines).singleElement().asString().contains(room.id(), "purse", "boom");
        } finally {
            logger.setFilter(null);
        }
    }

    @Test
    void aRoomThatFailsAtCreationAnswersWhoeverWaitsToJoin() {
        TestServer server = serve(Purse.game().onCreate(world -> {
            throw new IllegalStateException();
        }));
        server.open("other");
        assertThat(refusalOf(() -> server.player("ann").join("purse"))).isEqualTo(Reason.ROOM_FAILED);
    }

    @Test
    void aLeaveHookThatThrowsEndsARoomWithoutASaveForEveryone() {
        TestServer server = serve(Purse.game().durability(Durability.NONE).onLeave((world, player, reason) -> {
            throw new IllegalStateException();
        }));
        TestPlayer ann = server.player("ann").join("purse");
        TestPlayer bob = server.player("bob").join("purse");
        ann.room().world().kick(ann.entity(), "out");
        server.advance(ofSeconds(1));
        assertThat(List.of(ann, bob)).extracting(Purse::ending).containsOnly(Reason.ROOM_FAILED);
        assertThat(server.parts().endpoint().connectionCount()).isZero();
    }

    @Test
    void aJoinThatIsRefusedOrThrowsIsUndoneAndTheRoomGoesOn() {
        TestServer server = serve(Purse.game()
                .maxPlayers(2)
                .admit((world, who) -> {
                    if (who.name().equals("banned")) {
                        throw new Refusal("banned", "Not here");
                    }
                })
                .onJoin((world, player) -> world.spawn(new Coins(
                        Integer.parseInt(world.get(player, Player.class).name())))));
        TestPlayer first = server.player("1").join("purse");
        assertThatThrownBy(() -> server.player("banned").join("purse")).hasMessage("Not here");
        assertThat(refusalOf(() -> server.player("two").join("purse"))).isEqualTo(Code.INTERNAL_ERROR);
        assertThat(first.room().world().size()).isEqualTo(2);
        assertThat(server.player("2").join("purse").room().id())
                .isEqualTo(first.room().id());
    }

    @Test
    void twoThousandRoomsLeaveNothingBehind() {
        TestServer server = serve(Purse.game()
                .effect(Note.class, World::emit)
                .onCreate(world -> world.after(ofMinutes(9), new Note("late"))));
        TestServer.Parts parts = server.parts();
        List<RawClient> clients = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            clients.add(RawClient.joining(
                    server,
                    "ann",
                    parts.matchmaker()
                            .match(new Identity("ann", "ann"), MatchRequest.newPrivate("purse"))
                            .roomId()));
        }
        server.advance(ofMillis(200));
        assertThat(parts.cache().size()).isEqualTo(2000);
        parts.directory().all().forEach(room -> room.world().close("done"));
        server.advance(ofSeconds(6));
        assertThat(clients).allMatch(client -> client.closed);
        assertThat(parts.directory()).extracting("table.byId", "table.byInvite").containsOnly(Map.of());
        assertThat(parts.scheduler()).extracting("slots").isEqualTo(Map.of());
        assertThat(parts.scheduler().tickDue()).isEqualTo(Long.MAX_VALUE);
        assertThat(parts.cache().size()).isZero();
        assertThat(parts.endpoint().connectionCount()).isZero();
    }
}
