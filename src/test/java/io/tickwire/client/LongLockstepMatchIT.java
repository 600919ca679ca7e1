package io.tickwire.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.testkit.TestPlayer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An IT, so that it gets the optimising compiler. */
class LongLockstepMatchIT extends LockstepFixture {
    @Test
    void fourClientsEndAHundredThousandFramesWithTheServersChecksum() {
        List<TestPlayer> players =
                Stream.of("Ada", "Bob", "Cy", "Di").map(name -> join(name, FAR)).toList();
        while (players.get(0).room().world().tick() < 100_000) {
            TestPlayer unlucky = players.get(random.nextInt(4));
            unlucky.stallUplink(Duration.ofMillis(random.nextInt(400)));
            play(players, 20);
            unlucky.stall(true);
            play(players, random.nextInt(6));
            unlucky.stall(false);
            play(players, 20);
        }

        assertAgreement(players);
        assertThat(players).allSatisfy(player -> {
            assertThat(player.lockstepClient().stats().rollbacks()).isGreaterThan(1000);
            assertThat(player.lockstepClient().stats().missedInputs()).isPositive();
            assertThat(player.lockstepClient().stats().resyncs()).isZero();
        });
    }
}
