package io.tickwire.server.directory;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.cluster.Node;
import io.tickwire.game.Durability;
import io.tickwire.game.RoomType;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import io.tickwire.testkit.VirtualNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A room goes only to a node that can load all of it. */
class TwoBuildsTest {
    record Gems(int count) {}

    private static final RoomType OLD =
            Purse.game().durability(Durability.STRICT).build();
    private static final RoomType NEW =
            Purse.game().durability(Durability.STRICT).components(Gems.class).build();

    private final TestServer server = TestServer.clustered(NEW);
    private final VirtualNode first = server.nodes().get(0);
    private final TestPlayer ann = server.player("ann").join("purse");
    private final VirtualNode older = start(OLD);

    private VirtualNode start(RoomType build) {
        return server.start(new VirtualNode.Plan(List.of(build), server.store(), 100));
    }

    private void giveGems() {
        ann.room().world().set(ann.entity(), new Gems(500));
        server.advance(ofSeconds(1));
    }

    private void assertHasTheGems(VirtualNode node) {
        assertThat(node.parts().directory().all())
                .singleElement()
                .matches(room -> room.world().get(ann.entity(), Gems.class).count == 500);
    }

    @Test
    void aMoveToAnOlderBuildIsRefusedWithWhatItWouldLose() {
        giveGems();

        CompletableFuture<Node> move = first.parts().ownership().move(ann.room().room(), Optional.of(older.id()));
        server.advanceUntil(move::isDone);

        assertThatThrownBy(move::join).hasMessageContaining("cannot load").hasMessageContaining("Gems");
        assertHasTheGems(first);
    }

    @Test
    void aRoomThatHoldsNothingNewMayGoToAnOlderBuild() {
        server.advanceUntil(first.parts().ownership().drain()::isDone);

        assertThat(older.parts().directory().all()).hasSize(1);
    }

    @Test
    void aDrainingNodeKeepsARoomUntilANodeCanLoadIt() {
        giveGems();
        server.advanceUntil(first.parts().ownership().drain()::isDone);
        server.advance(ofSeconds(10));
        assertHasTheGems(first);
        assertThat(ann.client().stats().reconnects()).isZero();

        VirtualNode newer = start(NEW);
        server.advance(ofSeconds(5));

        assertHasTheGems(newer);
    }

    @Test
    void afterACrashTheRoomWaitsWholeForANodeThatCanLoadIt() {
        giveGems();
        first.kill();
        server.advance(ofSeconds(15));
        assertThat(older.parts().ownership().unreadable()).hasSize(1);

        VirtualNode newer = start(NEW);
        server.advance(ofSeconds(5));

        assertHasTheGems(newer);
    }
}
