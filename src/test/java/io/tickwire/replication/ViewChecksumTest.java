package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.replication.interest.SlotSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ViewChecksumTest {
    @Test
    void onlyTheBlocksWithNewsAreSummedAgain() {
        int[] terms = IntStream.range(0, 10_000).toArray();
        SlotSet held = slots(terms);
        ViewChecksum checksum = new ViewChecksum();
        checksum.restart(held);
        assertThat(checksum.of(held, slot -> terms[slot]))
                .isEqualTo(IntStream.of(terms).sum());

        terms[70] = -5;
        held.clear(9000);
        checksum.outdate(slots(70, 9000));
        List<Integer> asked = new ArrayList<>();
        int sum = checksum.of(held, slot -> {
            asked.add(slot);
            return terms[slot];
        });

        assertThat(sum).isEqualTo(IntStream.of(terms).sum() - 9000);
        assertThat(asked).hasSizeLessThan(64);
    }

    private static SlotSet slots(int... members) {
        SlotSet slots = new SlotSet();
        IntStream.of(members).forEach(slots::set);
        return slots;
    }
}
