package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tickwire.client.JoinedRoom;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Replicated;
import io.tickwire.testkit.Kites;
import io.tickwire.testkit.Network;
import io.tickwire.testkit.Tally;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A large world behind a link that is slow, but fast enough for what changes. */
class SlowLinkTest {
    @Replicated
    record Tile(String art) {}

    @Replicated
    record Weather(long tick, String clouds) {}

    record Knock() {}

    record Thunder(String sound) {}

    private static final int MEGA = 1_000_000;

    private final Tally tally = new Tally();
    private Consumer<World> system = world -> {};
    private TestServer server;

    /** The last two take longer than the stall timeout and a client's time to join, and the last piles up over 1 MiB. */
    @ParameterizedTest
    @CsvSource({"1000000, 1000000, 0", "1000000, 1000000, 3000", "1000000, 200000, 0", "5000000, 1000000, 2000"})
    void aClientGetsOneFullStateAndThenKeepsUp(int worldBytes, int bitsPerSecond, int bytesPerTick) {
        TestPlayer ann = join(map(worldBytes, bytesPerTick), bitsPerSecond);
        assertThat(server.elapsed()).isGreaterThan(Duration.ofSeconds(8L * worldBytes / bitsPerSecond));
        server.advance(Duration.ofSeconds(45));
        assertKeepsUp(ann);
        assertThat(tally.resynced).isEmpty();
    }

    @Test
    void aClientWhoseBacklogWasDroppedCatchesUpToo() {
        TestPlayer ann = join(map(MEGA, 0), MEGA);
        system = world -> forecast(world, 100_000);
        server.advance(Duration.ofSeconds(1));
        system = world -> {};
        server.advance(Duration.ofSeconds(20));
        assertKeepsUp(ann);
        assertThat(tally.resynced).containsExactly("backlog");
    }

    @Test
    void checksumsDoNotPileUpForAClientThatHasToHashItsWorldForEach() {
        TestPlayer ann = join(map(0, 0), 400_000);
        List<Long> perBody = new ArrayList<>();
        ann.tamper(body -> {
            perBody.add(ServerMessage.decode(body).stream()
                    .filter(ServerMessage.Checksum.class::isInstance)
                    .count());
            return List.of(body);
        });
        paint(ann.room().world(), MEGA);
        server.advance(Duration.ofSeconds(22));
        assertThat(perBody).containsOnly(0L, 1L);
    }

    @Test
    void aLargeDiffIsNotFollowedByAFullState() {
        TestPlayer ann = join(map(0, 0), MEGA);
        paint(ann.room().world(), MEGA);
        server.advance(Duration.ofSeconds(10));
        assertKeepsUp(ann);
        assertThat(tally.resynced).isEmpty();
    }

    @Test
    void eventsMayPileUpBehindALargeFullState() {
        system = world -> world.emit(new Thunder("x".repeat(25_000)));
        TestPlayer ann = join(map(8 * MEGA, 0), 10 * MEGA);
        server.advance(Duration.ofSeconds(15));
        assertKeepsUp(ann);
        assertThat(ann.events(Thunder.class).size())
                .isGreaterThan((int) ann.client().tick() - 5);
    }

    @Test
    void aRoomThatClosesMeanwhileStillSaysWhy() {
        TestPlayer ann = join(map(0, 0), MEGA);
        paint(ann.room().world(), MEGA);
        ann.room().world().close("The end");
        server.advanceUntil(() -> ann.client().state() != JoinedRoom.State.LIVE);
        assertThat(ann.client().closeReason())
                .hasValueSatisfying(reason -> assertThat(reason.message()).isEqualTo("The end"));
    }

    @Test
    void aLockstepClientGetsOneBaselineAndThenKeepsUp() {
        RoomType kites = Kites.builder()
                .tickRate(20)
                .components(Tile.class)
                .onCreate(world -> paint(world, 250_000))
                .build();
        TestPlayer ann = join(kites, 200_000);
        ann.input(Kites.RIGHT);
        server.advance(Duration.ofSeconds(10));
        assertThat(ann.room().world().tick() - ann.lockstepClient().confirmedTick())
                .isLessThan(5);
        assertThat(ann.room().world().get(ann.entity(), Kites.Spot.class).x()).isGreaterThan(100);
        assertThat(tally.resynced).isEmpty();
    }

    @Test
    void oneThatReadsNothingIsOwedNoMoreThanAWorld() {
        TestPlayer ann = join(map(2 * MEGA, 20_000), 100 * MEGA);
        ann.stall(true);
        server.advance(Duration.ofSeconds(3));
        assertThat(tally.resynced).isEmpty();
        server.advance(Duration.ofSeconds(1));
        assertThat(tally.resynced).containsExactly("backlog");
    }

    @Test
    void aBandwidthIsPositive() {
        assertThatIllegalArgumentException().isThrownBy(() -> Network.PERFECT.withBandwidth(0));
    }

    private void assertKeepsUp(TestPlayer player) {
        assertThat(player.room().world().tick() - player.client().tick()).isLessThan(5);
        Duration asked = server.elapsed();
        player.command(new Knock());
        assertThat(server.elapsed().minus(asked)).isLessThan(Duration.ofMillis(200));
        assertThat(player.client().stats().reconnects()).isZero();
    }

    private TestPlayer join(RoomType type, long bitsPerSecond) {
        server = TestServer.observed(1, tally, type);
        Network link = Network.ofRoundTrip(Duration.ofMillis(50)).withBandwidth(bitsPerSecond);
        return server.player("ann").network(link).join(type.name());
    }

    private RoomType map(int bytes, int bytesPerTick) {
        return RoomType.named("map")
                .tickRate(30)
                .components(Tile.class, Weather.class)
                .events(Thunder.class)
                .onCreate(world -> paint(world, bytes))
                .command(Knock.class, (world, player, knock) -> {})
                .systems(world -> forecast(world, bytesPerTick), world -> system.accept(world))
                .build();
    }

    private static void forecast(World world, int bytes) {
        world.setSingleton(new Weather(world.tick(), (world.tick() % 2 == 0 ? "o" : "x").repeat(bytes)));
    }

    private static void paint(World world, int bytes) {
        Tile tile = new Tile("#".repeat(10_000));
        for (int painted = 0; painted < bytes; painted += tile.art().length()) {
            world.spawn(tile);
        }
    }
}
