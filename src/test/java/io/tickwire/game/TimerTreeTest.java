package io.tickwire.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TimerTreeTest {
    record Bell() {}

    @Test
    void itAgreesWithASortedMapAndNamesExactlyWhatDiffersFromAnyEarlierVersion() {
        Random random = new Random(3);
        TimerTree tree = TimerTree.EMPTY;
        NavigableMap<Long, TimerTree.Entry> model = new TreeMap<>();
        Map<TimerTree, Set<TimerTree.Entry>> versions = new LinkedHashMap<>();
        for (int step = 0; step < 600; step++) {
            long id = random.nextBoolean() ? random.nextInt(40) : (1L << 45) + random.nextInt(40);
            if (model.remove(id) != null || random.nextInt(4) == 0) {
                tree = tree.without(id);
            } else {
                model.put(id, new TimerTree.Entry(id, random.nextInt(9), new Bell()));
                tree = tree.with(model.get(id));
            }

            List<TimerTree.Entry> all = new ArrayList<>();
            tree.forEach(all::add);
            assertThat(all).isEqualTo(List.copyOf(model.values()));
            if (!all.isEmpty()) {
                assertThat(tree.first())
                        .isEqualTo(Collections.min(all, Comparator.comparingLong(TimerTree.Entry::dueAt)));
            }
            for (Map.Entry<TimerTree, Set<TimerTree.Entry>> earlier : versions.entrySet()) {
                List<TimerTree.Entry> removed = new ArrayList<>();
                List<TimerTree.Entry> added = new ArrayList<>();
                tree.compareWith(earlier.getKey(), removed::add, added::add);
                assertThat(Set.copyOf(removed)).isEqualTo(without(earlier.getValue(), all));
                assertThat(Set.copyOf(added)).isEqualTo(without(all, earlier.getValue()));
            }
            if (step % 40 == 0) {
                versions.put(tree, Set.copyOf(all));
            }
        }
    }

    private static Set<TimerTree.Entry> without(Collection<TimerTree.Entry> all, Collection<TimerTree.Entry> some) {
        return all.stream().filter(entry -> !some.contains(entry)).collect(Collectors.toSet());
    }
}
