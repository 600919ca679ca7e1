package io.tickwire.server.matchmaking;

import static io.tickwire.server.Trio.player;
import static io.tickwire.testkit.Purse.refusalOf;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.RatedQueue;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.Code;
import io.tickwire.server.Trio;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.TestPlayer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterQueueTest {
    private final List<String> rated = new CopyOnWriteArrayList<>();
    private final RatedQueue pairs = RatedQueue.of(2).rating(who -> {
        rated.add(who.id());
        return 0;
    });
    private final RoomType[] types = Stream.of("purse", "duel", "race", "golf")
            .map(name -> Purse.game(name).queue(pairs).build())
            .toArray(RoomType[]::new);
    private final Trio trio = new Trio(types);

    private Optional<Seat> poll(int node, String name) {
        return poll(node, name, "purse");
    }

    private Optional<Seat> poll(int node, String name, String type) {
        return trio.at(node).queue().poll(player(name), type, Map.of());
    }

    private void pass() {
        trio.server.advance(ofMillis(300));
    }

    private int rooms() {
        return trio.roomCounts().stream().mapToInt(count -> count).sum();
    }

    @Test
    void playersOnDifferentNodesMeetOnTheLeastLoadedAndAreRatedOnce() {
        trio.open(0, "duel", 1);
        trio.open(1, "duel", 1);
        assertThat(List.of(poll(0, "a"), poll(1, "a"), poll(1, "b"))).containsOnly(Optional.empty());
        pass();
        Seat match = poll(0, "a").orElseThrow();
        assertThat(match.address().gameUrl()).contains("ws://node-3/ws");
        assertThat(poll(1, "b")).contains(match);
        assertThat(rated).containsExactly("a", "b");
    }

    @Test
    void playersWhoPollEveryNodeAtOnceGetOneMatchEach() throws Exception {
        Map<String, Set<String>> matches = new ConcurrentHashMap<>();
        for (int round = 0; round < 4; round++) {
            Trio.together(
                    120,
                    i -> poll(i % 3, "p" + i / 3)
                            .map(match -> matches.computeIfAbsent("p" + i / 3, name -> ConcurrentHashMap.newKeySet())
                                    .add(match.roomId())));
            pass();
        }
        assertThat(matches)
                .hasSize(40)
                .allSatisfy((name, rooms) -> assertThat(rooms).hasSize(1));
        assertThat(rooms()).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void leavingWorksOnEveryNode(int node) {
        poll(0, "a");
        trio.at(node).queue().leave(player("a"));
        poll(1, "b");
        pass();
        assertThat(poll(1, "b")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"duel", "race", "golf"})
    void enteringOneQueueLeavesTheOther(String other) {
        poll(0, "a");
        poll(1, "b");
        poll(2, "a", other);
        pass();
        assertThat(poll(1, "b")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void theQueueGoesOnWhileADeadNodesLeaseRuns(int dead) {
        int one = (dead + 1) % 3;
        int two = (dead + 2) % 3;
        poll(one, "a");
        poll(two, "b");
        trio.node(dead).kill();
        poll(one, "a");
        poll(two, "b");
        pass();
        assertThat(poll(one, "a")).isPresent().isEqualTo(poll(two, "b"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aMatchOutlivesItsCoordinator(int dead) {
        int one = (dead + 1) % 3;
        trio.open(dead, "duel", 1);
        poll(one, "a");
        poll(one, "b");
        pass();
        Seat match = poll(one, "a").orElseThrow();
        trio.node(dead).kill();
        assertThat(poll((dead + 2) % 3, "b")).contains(match);
    }

    @Test
    void aTicketIsNotLeftBehindWhenNewNodesTakeTheQueuesOver() {
        Stream.of(types).forEach(type -> poll(0, "a-" + type.name(), type.name()));
        IntStream.range(0, 6).forEach(i -> trio.start(10, types));
        for (RoomType type : types) {
            poll(1, "a-" + type.name(), type.name());
            poll(2, "b-" + type.name(), type.name());
        }
        assertThat(rated).as("some were entered anew").hasSizeGreaterThan(8);
        IntStream.range(3, 9).forEach(i -> trio.node(i).kill());
        for (RoomType type : types) {
            trio.at(0).queue().leave(player("b-" + type.name()));
            poll(0, "c-" + type.name(), type.name());
        }
        pass();
        long moved = rated.stream().filter(name -> name.startsWith("a-")).count() - types.length;
        assertThat(Stream.of(types)
                        .filter(type -> poll(0, "c-" + type.name(), type.name()).isEmpty()))
                .hasSize((int) moved);
    }

    @Test
    void playersWhoHaveJoinedTheirMatchCanQueueForTheNext() {
        TestPlayer a = trio.server.player("a").queue("purse");
        TestPlayer b = trio.server.player("b").queue("purse");
        trio.server.advanceUntil(() -> a.isInRoom() && b.isInRoom());
        trio.server.advance(MatchQueue.LAPSE.plusSeconds(1));
        assertThat(poll(1, "a")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aCoordinatorThatWakesUpDoesNotMatchThoseWhoWereMatchedMeanwhile(int frozen) {
        poll(0, "a");
        trio.node(frozen).freeze(true);
        TestPlayer a = trio.server.player("a").queue("purse");
        TestPlayer b = trio.server.player("b").queue("purse");
        trio.server.advanceUntil(() -> a.isInRoom() && b.isInRoom());
        trio.node(frozen).freeze(false);
        poll(0, "c");
        pass();
        assertThat(poll(0, "c")).isEmpty();
        assertThat(rooms()).isEqualTo(1);
    }

    @Test
    void aQueueThatOnlyOneBuildHasIsServedThroughEveryNode() {
        trio.start(10, Purse.game("fresh").queue(pairs).build());
        poll(0, "a", "fresh");
        poll(3, "b", "fresh");
        pass();
        assertThat(poll(1, "a", "fresh")).isPresent().isEqualTo(poll(2, "b", "fresh"));
        assertThat(rated).containsExactly("a", "b");
        assertThat(refusalOf(() -> poll(0, "a", "chess"))).isEqualTo(Code.NO_SUCH_TYPE);
    }
}
