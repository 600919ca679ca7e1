package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.math.Dice;
import io.tickwire.recording.RecordingHeader;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SecretDiceTest {
    record Gamble() {}

    private static final RoomType TABLE = RoomType.named("table")
            .command(Gamble.class, (world, player, gamble) -> {
                rolls(world.random(), 300);
                throw new Refusal("broke", "No stake");
            })
            .build();

    @Test
    void oneRollDoesNotGiveAwayTheNext() {
        Dice open = Dice.seeded(7);
        assertThat(guessNext(open.nextLong())).isEqualTo(open.nextLong());

        Dice secret = world(join(TestServer.of(TABLE))).random();
        assertThat(guessNext(secret.nextLong())).isNotEqualTo(secret.nextLong());
    }

    @Test
    void aSeededTestRepeats() {
        assertThat(firstRolls(1, 300)).isEqualTo(firstRolls(1, 300)).doesNotContainAnyElementsOf(firstRolls(2, 300));
    }

    @Test
    void aRefusedCommandUsesUpNoRolls() {
        TestPlayer player = join(TestServer.seeded(1, TABLE));
        assertThatThrownBy(() -> player.command(new Gamble())).hasMessage("No stake");
        assertThat(rolls(world(player).random(), 5)).isEqualTo(firstRolls(1, 5));
    }

    @Test
    void aRestartedRoomRollsOnFromWhereItWas() {
        TestServer server = TestServer.seeded(1, TABLE);
        TestPlayer player = join(server);
        rolls(world(player).random(), 200);
        player.room().tick(1);
        server.restart();
        assertThat(rolls(world(player).random(), 5))
                .isEqualTo(firstRolls(1, 205).subList(200, 205));
    }

    @Test
    void aRecordingDoesNotTellTheSeed() {
        assertThat(RecordingHeader.of("r", TABLE, Map.of(), 7, Instant.EPOCH).seed())
                .isZero();
    }

    private static TestPlayer join(TestServer server) {
        return server.player("ann").join("table");
    }

    private static World world(TestPlayer player) {
        return player.room().world();
    }

    private static List<Long> firstRolls(long seed, int count) {
        return rolls(world(join(TestServer.seeded(seed, TABLE))).random(), count);
    }

    private static List<Long> rolls(Dice dice, int count) {
        return LongStream.generate(dice::nextLong).limit(count).boxed().toList();
    }

    /** Runs SplitMix64 backwards to its state. */
    private static long guessNext(long roll) {
        long z = (roll ^ (roll >>> 31) ^ (roll >>> 62)) * inverse(0x94D049BB133111EBL);
        z = (z ^ (z >>> 27) ^ (z >>> 54)) * inverse(0xBF58476D1CE4E5B9L);
        return Dice.seeded(z ^ (z >>> 30) ^ (z >>> 60)).nextLong();
    }

    private static long inverse(long odd) {
        return BigInteger.valueOf(odd).modInverse(BigInteger.ONE.shiftLeft(64)).longValue();
    }
}
