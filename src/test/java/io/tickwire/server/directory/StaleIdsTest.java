package io.tickwire.server.directory;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.cluster.Node;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.cluster.Write;
import io.tickwire.ecs.Entity;
import io.tickwire.game.AnyOwner;
import io.tickwire.game.Durability;
import io.tickwire.game.RoomType;
import io.tickwire.game.Timer;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.room.Room;
import io.tickwire.room.context.EncodedSave;
import io.tickwire.room.context.RoomCapture;
import io.tickwire.schema.Replicated;
import io.tickwire.server.Trio;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No id that a client has seen ever names something else. */
class StaleIdsTest {
    @Replicated
    record Thing(String kind, Timer rots) {}

    record Rot() {}

    record Smash(@AnyOwner Entity what) {}

    private static RoomType game(Durability durability) {
        return RoomType.named("shop")
                .durability(durability)
                .components(Thing.class)
                .effect(Rot.class, (world, rot) -> {})
                .command(Smash.class, (world, player, smash) -> world.destroy(smash.what))
                .build();
    }

    private static Entity spawn(TestPlayer player, String kind) {
        World world = player.room().world();
        return world.spawn(new Thing(kind, world.after(ofDays(1), new Rot())));
    }

    @ParameterizedTest
    @EnumSource(names = {"PERIODIC", "STRICT"})
    void aCommandThatWaitedThroughACrashMisses(Durability durability) {
        TestServer server = TestServer.of(game(durability));
        TestPlayer ann = server.player("ann").join("shop");
        server.advance(ofMillis(1010));
        Entity crate = spawn(ann, "crate");
        server.advanceUntil(() -> ann.world().exists(crate));
        ann.drop();
        CompletableFuture<Void> smashed = ann.client().command(new Smash(crate));

        server.crash();
        assertThat(ann.room().world().exists(crate)).isFalse();
        Entity gem = spawn(ann, "gem");
        ann.reconnect();
        server.advanceUntil(smashed::isDone);

        assertThat(Purse.outcomeOf(smashed)).isEqualTo(Code.NO_SUCH_ENTITY);
        assertThat(ann.room().world().exists(gem)).isTrue();
    }

    @Test
    void idsOfEntitiesAndTimersRiseThroughCrashesWithNoSaveBetween() {
        TestServer server = TestServer.of(game(Durability.PERIODIC));
        TestPlayer ann = server.player("ann").join("shop");
        server.advance(ofSeconds(1));
        List<Long> entities = new ArrayList<>();
        List<Long> timers = new ArrayList<>();

        for (int round = 0; round < 20; round++) {
            Entity thing = spawn(ann, "crate");
            entities.add(thing.id());
            timers.add(ann.room().world().get(thing, Thing.class).rots.id());
            server.crash();
        }

        assertThat(entities).isSorted().doesNotHaveDuplicates();
        assertThat(timers).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aBackupBringsBackNoEpochAndNoId() {
        TestServer server = TestServer.of(game(Durability.PERIODIC));
        TestPlayer ann = server.player("ann").join("shop");
        Room first = ann.room().room();
        CompletableFuture<RoomCapture> backup = first.control().checkpoint();
        for (int deploy = 0; deploy < 3; deploy++) {
            server.advance(ofMinutes(1));
            server.restart();
        }
        long epoch = ann.room().room().setup().epoch();
        Entity crate = spawn(ann, "crate");
        server.advance(ofSeconds(2));

        String node = server.nodes().get(3).id();
        String id = first.setup().id();
        server.store().write(node, List.of(new Write.Delete(id, epoch, EncodedSave.NOTHING)));
        server.store().insert(StoredRoom.of(first.setup(), Optional.empty()), node);
        server.store()
                .write(
                        node,
                        List.of(new Write.Save(
                                id, 1, EncodedSave.whole(backup.join().get()))));
        server.crash();

        assertThat(ann.room().room().setup().epoch()).isGreaterThan(epoch);
        assertThat(spawn(ann, "gem")).isGreaterThan(crate);
    }

    @Test
    void aRoomThatIsHandedOverCountsOnWithoutAGap() {
        Trio trio = new Trio(game(Durability.PERIODIC));
        TestPlayer ann = trio.server.player("ann").join("shop");
        Entity before = spawn(ann, "crate");

        CompletableFuture<Node> move = trio.at(0).ownership().move(ann.room().room(), Optional.empty());
        trio.server.advanceUntil(move::isDone);

        assertThat(trio.roomCounts().get(0)).isZero();
        assertThat(spawn(ann, "gem").id()).isEqualTo(before.id() + 1);
    }
}
