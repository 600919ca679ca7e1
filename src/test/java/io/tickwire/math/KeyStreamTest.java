package io.tickwire.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyStreamTest {
    /** The first two blocks of AES-256 under a key of zeros, as test cases 13 and 14 of GCM's specification have them. */
    @Test
    void itIsAesInCounterMode() {
        KeyStream stream = new KeyStream(() -> new byte[32]);
        assertThat(LongStream.range(0, 4).map(stream).mapToObj(HexFormat.of()::toHexDigits))
                .containsExactly("dc95c078a2408989", "ad48a21492842087", "530f8afbc74536b9", "a963b4f1c4cb738b");
    }

    @Test
    void aNumberDependsOnItsPlaceAndNotOnTheOrderOfReading() {
        KeyStream stream = new KeyStream(() -> new byte[32]);
        long[] inOrder = LongStream.range(0, 1000).map(stream).toArray();
        assertThat(inOrder).doesNotHaveDuplicates();
        new Random(1)
                .ints(500, 0, 1000)
                .forEach(i -> assertThat(stream.applyAsLong(i)).isEqualTo(inOrder[i]));
    }

    @Test
    void aRoomsNumbersFollowFromItsSeedAndItsId() {
        assertThat(first(7, "a")).isEqualTo(first(7, "a"));
        assertThat(List.of(first(7, "a"), first(8, "a"), first(7, "b"))).doesNotHaveDuplicates();
    }

    @Test
    void aSplitMixStateGetsNumbersThatDoNotFollowFromTheSeed() {
        Generator old = Generator.splitMix(7);
        for (long state : List.of(old.start() + old.step(), old.start() + 2 * old.step())) {
            assertThat(KeyStream.forRoom(7, "a").output().applyAsLong(state))
                    .isNotEqualTo(KeyStream.forRoom(7, "a").output().applyAsLong(state));
        }
    }

    private static long first(long seed, String roomId) {
        Generator dice = KeyStream.forRoom(seed, roomId);
        return dice.output().applyAsLong(dice.start() + dice.step());
    }
}
