package io.tickwire.server.directory;

import static io.tickwire.testkit.Purse.coins;
import static io.tickwire.testkit.Purse.ending;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Durability;
import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomState;
import io.tickwire.game.RoomType;
import io.tickwire.game.Visibility;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.schema.Replicated;
import io.tickwire.schema.Was;
import io.tickwire.schema.Wire;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Balance;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Earn;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A deploy that changes what a room type declares. */
class NewBuildTest {
    private static RoomType.Builder bare() {
        return RoomType.named("purse").tickRate(10);
    }

    private static TestPlayer rich(TestServer server, String name) {
        TestPlayer player = server.player(name).join("purse");
        player.command(new Earn(500), Balance.class);
        return player;
    }

    @Test
    void aBuildThatWouldLoseAFieldFailsTheTestAndLeavesTheSaveAsItWas() {
        @Wire(name = "Coins")
        record Renamed(int amount) {}
        TestServer server = TestServer.of(Purse.game().build());
        String room = rich(server, "ann").room().id();

        assertThatThrownBy(() -> server.restart(bare().components(Renamed.class).build()))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Coins.count would be lost", "add @Was(\"count\") to Coins.amount");

        server.restart(Purse.game().build());
        assertThat(coins(server.player("ann").join(MatchRequest.room(room)))).isEqualTo(500);
    }

    @Test
    void aClientOfTheOlderBuildFollowsARenamedField() {
        @Replicated
        @Wire(name = "Coins")
        record Renamed(@Was("count") int amount) {}
        TestServer server = TestServer.of(Purse.game().build());
        TestPlayer ann = rich(server, "ann");

        server.restart(bare().components(Renamed.class)
                .systems(world -> world.query(Renamed.class).forEach((entity, old) -> {
                    world.set(entity, new Renamed(old.amount() == 500 ? 501 : old.amount()));
                }))
                .build());

        server.advanceUntil(() -> coins(ann) == 501);
    }

    @Test
    void anAddedPropertyHasItsDefaultInTheWorldTheListingAndMatchmaking() {
        TestServer server = TestServer.of(Purse.game().build());
        TestPlayer ann = rich(server, "ann");

        server.restart(Purse.game().property("mode", "a", "b").property("motto").build());

        assertThat(ann.room().world().property("mode")).isEqualTo("a");
        assertThat(ann.room().room().setup().properties()).isEqualTo(Map.of("mode", "a", "motto", ""));
        assertThat(roomFor(server, "bob", "a")).isEqualTo(ann.room().id());
        assertThat(roomFor(server, "cy", "b")).isNotEqualTo(ann.room().id());
    }

    @Test
    void aRoomKeepsAValueAndAPropertyThatAreRemoved() {
        TestServer server =
                TestServer.of(Purse.game().property("mode", "a", "b").build());
        roomFor(server, "ann", "b");
        TestPlayer ann = server.player("ann");

        server.restart(Purse.game().property("mode", "a").build());
        assertThat(ann.room().world().property("mode")).isEqualTo("b");
        assertThat(roomFor(server, "bob", "a")).isNotEqualTo(ann.room().id());

        server.restart(Purse.game().build());
        server.restart(Purse.game().property("mode", "a", "b").build());
        assertThat(ann.room().world().property("mode")).isEqualTo("b");
    }

    static Stream<Named<RoomType.Builder>> settings() {
        return Stream.of(
                Named.of("tickRate", Purse.game().tickRate(60)),
                Named.of("maxPlayers", Purse.game().maxPlayers(1)),
                Named.of("maxSpectators", Purse.game().maxSpectators(1)),
                Named.of("durability", Purse.game().durability(Durability.STRICT)),
                Named.of("afk", Purse.game().afk(ofSeconds(60), ofSeconds(1))),
                Named.of("commands, events and the input", bare().components(Coins.class)),
                Named.of("limits", Purse.game().commandRate(1).effectBudget(1).byteBudget(100)),
                Named.of("visibility", Purse.game().visibility(Visibility.owner(Coins.class))),
                Named.of("replicate", Purse.game().replicate(Coins.class, Replicated.To.OWNER)),
                Named.of("history", Purse.game().lagCompensation().killCam(ofSeconds(1))),
                Named.of(
                        "timeouts",
                        Purse.game()
                                .reconnectWindow(ofSeconds(0))
                                .reservationTimeout(ofSeconds(1))
                                .emptyTimeout(ofSeconds(0))
                                .closingTime(ofSeconds(9))));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void aSettingCanChangeAndChangeBackWithEveryoneKeepingTheirSeat(RoomType.Builder changed) {
        TestServer server = TestServer.of(Purse.game().build());
        TestPlayer ann = rich(server, "ann");
        TestPlayer bob = rich(server, "bob");

        for (RoomType.Builder build : new RoomType.Builder[] {changed, Purse.game()}) {
            server.restart(build.build());
            server.advance(ofSeconds(12));

            assertThat(ann.room().room().status().players()).isEqualTo(2);
            assertThat(Stream.of(ann, bob).map(Purse::ending)).containsOnly("open");
            assertThat(Stream.of(ann, bob).map(Purse::coins)).containsOnly(500);
        }
        assertThat(ann.command(new Earn(1), Balance.class)).isEqualTo(new Balance(501));
    }

    @Test
    void anIdlePlayerHasAsLongAsBeforeUnderAnotherTickRate() {
        TestServer server = TestServer.of(
                Purse.game().tickRate(100).afk(ofSeconds(5), ofSeconds(20)).build());
        TestPlayer ann = rich(server, "ann");
        server.advance(ofSeconds(10));

        server.restart(Purse.game().afk(ofSeconds(5), ofSeconds(20)).build());

        server.advance(ofSeconds(14));
        assertThat(ending(ann)).isEqualTo("open");
        server.advance(ofSeconds(2));
        assertThat(ending(ann)).isEqualTo(Reason.AFK);
    }

    @Test
    void aHeldSeatAndAnEmptyRoomLastAsLongUnderAnotherTickRate() {
        TestServer server = TestServer.of(Purse.game().tickRate(100).build());
        TestPlayer ann = rich(server, "ann");
        ann.drop();
        server.advance(ofSeconds(10));

        server.restart(Purse.game().build());
        server.advance(ofSeconds(19));
        assertThat(ann.room().room().status().players()).isEqualTo(1);
        server.advance(ofSeconds(2));
        assertThat(ann.room().state()).isEqualTo(RoomState.EMPTY);

        server.restart(Purse.game().tickRate(100).build());
        server.advance(ofSeconds(28));
        assertThat(server.parts().directory().all()).hasSize(1);
        server.advance(ofSeconds(3));
        assertThat(server.parts().directory().all()).isEmpty();
    }

    @Test
    void aLongerEmptyTimeoutHoldsForARoomThatIsEmptyAlready() {
        TestServer server = TestServer.of(Purse.game().build());
        rich(server, "ann").client().leave();
        server.advance(ofSeconds(10));

        server.restart(Purse.game().emptyTimeout(ofSeconds(100)).build());

        server.advance(ofSeconds(88));
        assertThat(server.parts().directory().all()).hasSize(1);
        server.advance(ofSeconds(4));
        assertThat(server.parts().directory().all()).isEmpty();
    }

    @Test
    void identitiesLeaveTheWorldWhenLockstepIsSwitchedOnAndReturnWhenItIsSwitchedOff() {
        TestServer server = TestServer.of(Purse.game().build());
        Identity secret = new Identity("ann", "ann", Map.of("email", "ann@example.com"));
        TestPlayer ann = server.player(secret).join("purse");
        ann.command(new Earn(500), Balance.class);
        Entity entity = ann.entity();

        server.restart(bare().lockstep()
                .components(Coins.class)
                .input(Purse.Steer.class)
                .build());
        assertThat(ann.room().world().components(entity))
                .contains(new Coins(500))
                .doesNotContain(secret);

        server.restart(Purse.game().build());
        assertThat(ann.room().world().components(entity)).contains(new Coins(500), secret);
    }

    private static String roomFor(TestServer server, String player, String mode) {
        return server.player(player)
                .join(MatchRequest.type("purse").with("mode", mode))
                .room()
                .id();
    }
}
