package io.tickwire.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.testkit.Purse.Balance;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Earn;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final RoomType DICE = Purse.game()
            .tickRate(100)
            .commandRate(500)
            .systems(world -> world.setSingleton(new Coins(world.random().nextInt(1000))))
            .build();

    /** How many milliseconds each of 200 commands takes, which includes up to 10 of waiting for a tick. */
    private static List<Long> roundTrips(TestServer server, Network network) {
        TestPlayer ann = server.player("ann").join("purse").network(network);
        List<Long> times = new ArrayList<>();
        for (int i = 1; i <= 200; i++) {
            Duration start = server.elapsed();
            assertThat(ann.command(new Earn(1), Balance.class).count()).isEqualTo(i);
            times.add(server.elapsed().minus(start).toMillis());
        }
        assertThat(ann.client().stats().resyncs()).isZero();
        return times;
    }

    private static List<Object> run(long seed) {
        TestServer server = TestServer.seeded(seed, DICE);
        List<Long> times = roundTrips(
                server,
                Network.ofRoundTrip(ofMillis(50)).withJitter(ofMillis(20)).withLoss(0.02));
        return List.of(times, ByteBuffer.wrap(server.player("ann").bytesReceived()));
    }

    @Test
    void aRefusalShowsTheLineOfTheTest() {
        TestPlayer ann = TestServer.of(DICE).player("ann");

        assertThatThrownBy(() -> ann.join("nothing")).hasStackTraceContaining("aRefusalShowsTheLineOfTheTest");
        assertThatThrownBy(() -> ann.join("purse").command(new Coins(1)))
                .isInstanceOf(Refusal.class)
                .hasStackTraceContaining("aRefusalShowsTheLineOfTheTest");
    }

    @Test
    void theSameSeedGivesTheSameRunByteForByte() {
        assertThat(run(5)).isEqualTo(run(5)).doesNotContainAnyElementsOf(run(6));
    }

    @Test
    void latencyDelaysEveryAnswerByTheRoundTrip() {
        assertThat(roundTrips(TestServer.of(DICE), Network.ofRoundTrip(ofMillis(80))))
                .allMatch(time -> time >= 80 && time <= 90);
    }

    @Test
    void jitterVariesTheDelayWithinItsBound() {
        List<Long> times = roundTrips(
                TestServer.of(DICE), Network.ofRoundTrip(ofMillis(80)).withJitter(ofMillis(40)));
        assertThat(times)
                .allMatch(time -> time >= 80 && time <= 170)
                .anyMatch(time -> time < 115)
                .anyMatch(time -> time > 145);
    }

    @Test
    void lossDelaysSomeAnswersByARetransmission() {
        List<Long> times = roundTrips(
                TestServer.of(DICE), Network.ofRoundTrip(ofMillis(20)).withLoss(0.02));
        assertThat(times.stream().filter(time -> time >= 200).count()).isBetween(5L, 40L);
    }

    @Test
    void advanceRunsExactlyThatMuchRoomTime() {
        TestServer server = TestServer.of(DICE);
        World world = server.open("purse").world();
        server.advance(ofSeconds(30));
        assertThat(world.tick()).isEqualTo(3001);
        assertThatThrownBy(() -> server.advance(ofSeconds(-1))).hasMessageContaining("cannot go back");
        assertThatThrownBy(() -> server.advanceUntil(() -> false)).hasMessageContaining("within 60 seconds");
    }

    @Test
    void whatTheGameThrowsFailsTheTest() {
        IllegalStateException bug = new IllegalStateException("bug");
        TestServer server = TestServer.of(Purse.game()
                .systems(world -> {
                    throw bug;
                })
                .build());
        assertThatThrownBy(() -> server.open("purse"))
                .isInstanceOf(AssertionError.class)
                .hasCause(bug);
    }
}
