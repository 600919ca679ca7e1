package io.tickwire.server.persistence;

import static io.tickwire.server.persistence.Village.START;
import static io.tickwire.server.persistence.Village.chest;
import static io.tickwire.server.persistence.Village.gold;
import static io.tickwire.server.persistence.Village.house;
import static io.tickwire.server.persistence.Village.houseOf;
import static io.tickwire.server.persistence.Village.log;
import static io.tickwire.server.persistence.Village.square;
import static io.tickwire.testkit.Purse.outcomeOf;
import static io.tickwire.testkit.Purse.refusalOf;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.Write;
import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.game.Timer;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.room.context.EncodedSave;
import io.tickwire.server.directory.RoomOwnership;
import io.tickwire.server.persistence.Village.Chest;
import io.tickwire.server.persistence.Village.Gold;
import io.tickwire.server.persistence.Village.Ripen;
import io.tickwire.server.persistence.Village.Take;
import io.tickwire.simulation.WorldImage;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestRoom;
import io.tickwire.testkit.TestServer;
import io.tickwire.testkit.VirtualNode;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SavedChangesTest {
    record Tile(int value) {}

    private final List<EncodedSave> saves = new ArrayList<>();

    private TestServer serve(RoomType.Builder game) {
        RoomType type = game.components(Tile.class).build();
        TestServer server = TestServer.of(type);
        RoomStore store = server.store();
        RoomStore watched = (RoomStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {RoomStore.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("write")) {
                        ((List<?>) arguments[1]).forEach(write -> saves.add(((Write) write).save()));
                    }
                    return method.invoke(store, arguments);
                });
        server.nodes().get(0).stop(server);
        server.start(new VirtualNode.Plan(List.of(type), watched, 10));
        return server;
    }

    private static List<Object> image(TestRoom room) {
        return WorldImage.of(
                        room.world(),
                        room.room().setup().type().rules().catalog().shapes())
                .stream()
                .skip(1)
                .toList();
    }

    @Test
    void aRoomInWhichNothingChangesWritesNothing() {
        TestServer server = serve(square().afk(ofMinutes(10), ofMinutes(1)));
        server.player("ann").join("square");
        server.advance(ofSeconds(1));
        saves.clear();

        server.advance(ofMinutes(1));

        assertThat(saves).isEmpty();
    }

    @Test
    void aLargeRoomWritesItsChangesAndAWholeWorldOnlyWhenTheyOutweighOne() {
        TestServer server =
                serve(square().onCreate(world -> IntStream.range(0, 5000).forEach(i -> world.spawn(new Tile(i)))));
        TestRoom room = server.open("square");
        server.advance(ofSeconds(1));
        int whole = saves.get(0).bytes().length;
        saves.clear();

        for (int i = 1; i <= 200; i++) {
            room.world().set(new Entity(i), new Tile(-i));
            server.advance(ofSeconds(1));
        }

        assertThat(saves)
                .filteredOn(save -> save.kind() == EncodedSave.Kind.CHANGES)
                .allMatch(save -> save.bytes().length < 300)
                .hasSizeGreaterThan(190);
        assertThat(saves.stream().mapToInt(save -> save.bytes().length).sum()).isBetween(whole, 3 * whole);
    }

    @Test
    void aTimerThatIsTheOnlyActivityKeepsItsTimeThroughACrash() {
        TestServer server = serve(square().tickRate(2));
        TestRoom room = server.open("square");
        room.world().after(ofMinutes(10), new Ripen());
        server.advance(ofMinutes(9));

        server.crash();

        server.advance(ofSeconds(58));
        assertThat(log(room)).isEmpty();
        server.advance(ofSeconds(4));
        assertThat(log(room)).containsExactly("ripe");
    }

    @Test
    void aRoomWhoseSystemsWatchTheTickKeepsItThroughACrash() {
        TestServer server = serve(square().systems(world -> {
            if (world.tick() == 10_000) {
                world.close("time");
            }
        }));
        TestRoom room = server.open("square");
        server.advance(ofSeconds(20));

        server.crash();

        assertThat(room.world().tick()).isGreaterThan(19 * 30);
    }

    @Test
    void afterAnyEditsTheSaveAndItsChangesAreTheWorld() {
        TestServer server =
                serve(square().onCreate(world -> IntStream.range(0, 2000).forEach(i -> world.spawn(new Tile(i)))));
        TestRoom room = server.open("square");
        Random random = new Random(5);
        List<Timer> timers = new ArrayList<>();
        for (int round = 0; round < 60; round++) {
            World world = room.world();
            for (int edits = random.nextInt(12); edits > 0; edits--) {
                List<Entity> all = world.entities();
                Entity some = all.get(random.nextInt(20) * all.size() / 20);
                switch (random.nextInt(8)) {
                    case 0 -> world.destroy(some);
                    case 1 -> world.attach(world.spawn(new Tile(round)), some);
                    case 2 -> world.detach(some);
                    case 3 -> world.remove(some, Tile.class);
                    case 4 -> timers.add(world.at(world.now().plus(ofDays(1 + random.nextInt(9))), new Ripen()));
                    case 5 -> {
                        if (!timers.isEmpty()) {
                            world.cancel(timers.remove(random.nextInt(timers.size())));
                        }
                    }
                    case 6 -> timers.add(world.after(ofDays(1 + random.nextInt(9)), new Ripen()));
                    default -> world.set(some, new Tile(world.random().nextInt(100)));
                }
            }
            server.advance(ofSeconds(1));
            if (round % 7 == 6) {
                List<Object> before = image(room);
                server.crash();
                assertThat(image(room)).isEqualTo(before);
            }
        }
        assertThat(saves).anyMatch(save -> save.kind() == EncodedSave.Kind.CHANGES);
    }

    @Test
    void anAdminPutsARoomBackOnlyOnPurposeIfPlayersHaveCarriedThingsOutAndTheyKeepTheirData() {
        TestServer server = TestServer.of(house().build());
        TestPlayer ann = server.player("ann").join(houseOf("ann"));
        TestRoom home = ann.room();
        server.setNow(server.now().plus(ofMinutes(20)));
        ann.command(new Take(-40));
        long withForty = server.store().earlierSaves(home.id()).get(0).at();
        server.setNow(server.now().plus(ofMinutes(1)));
        ann.command(new Take(15));
        RoomOwnership ownership = server.parts().ownership();

        assertThat(refusalOf(
                        () -> ownership.rewind(home.room(), withForty, false).join()))
                .isEqualTo(Code.SAVE_OUTDATED);
        CompletableFuture<Boolean> forced = ownership.rewind(home.room(), withForty, true);
        server.advanceUntil(forced::isDone);

        assertThat(forced).isCompletedWithValue(true);
        assertThat(chest(home)).isEqualTo(40);
        assertThat(home.world().query(Gold.class).entities()).isEmpty();
        assertThat(gold(ann.join(houseOf("ann")))).isEqualTo(START - 25);
    }

    @Test
    void whatLeavesARoomWhileItIsStoppedForARewindCountsToo() {
        TestServer server = TestServer.of(house().build());
        TestRoom room = server.open("house");
        server.advance(ofSeconds(1));
        long fresh = server.store().earlierSaves(room.id()).get(0).at();
        room.world().setSingleton(new Chest(9));
        room.world().publish(new Village.Finished(9));

        CompletableFuture<Boolean> rewound = server.parts().ownership().rewind(room.room(), fresh, false);
        server.advanceUntil(rewound::isDone);

        assertThat(outcomeOf(rewound)).isEqualTo(Code.SAVE_OUTDATED);
        assertThat(chest(room)).isEqualTo(9);
    }

    @Test
    void aRoomGoesBackToAnEarlierSaveAndFromThereToTheOneThatItLeft() {
        TestServer server = TestServer.of(house().build());
        TestRoom room = server.open("house");
        server.advance(ofSeconds(1));
        long fresh = server.store().earlierSaves(room.id()).get(0).at();
        room.world().setSingleton(new Chest(9));
        server.advance(ofSeconds(1));

        server.advanceUntil(server.parts().ownership().rewind(room.room(), fresh, false)::isDone);
        assertThat(chest(room)).isZero();

        server.advance(ofSeconds(1));
        server.advanceUntil(server.parts()
                .ownership()
                .rewind(
                        room.room(),
                        server.store().earlierSaves(room.id()).get(0).at(),
                        false)::isDone);
        assertThat(chest(room)).isEqualTo(9);
    }
}
