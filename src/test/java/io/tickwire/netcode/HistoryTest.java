package io.tickwire.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.ecs.Snapshot;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.testkit.TestServer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final World world =
            TestServer.of(RoomType.named("empty").build()).open("empty").world();
    private final History history = new History(3);

    @Test
    void itKeepsOnlyTheNewestAndGivesTheNearestOfThem() {
        List<Snapshot> all = IntStream.rangeClosed(1, 10).mapToObj(this::record).toList();
        assertThat(history.last(100)).containsExactlyElementsOf(all.subList(7, 10));
        assertThat(history.at(9)).containsSame(all.get(8));
        assertThat(history.at(1)).containsSame(all.get(7));
        assertThat(history.at(11)).containsSame(all.get(9));
    }

    @Test
    void aPausedTickReplacesItsSnapshot() {
        Snapshot first = record(1);
        record(2);
        Snapshot again = record(2);
        assertThat(history.last(3)).containsExactly(first, again);
    }

    private Snapshot record(int tick) {
        world.spawn();
        Snapshot snapshot = world.snapshot();
        history.record(tick, snapshot);
        return snapshot;
    }
}
