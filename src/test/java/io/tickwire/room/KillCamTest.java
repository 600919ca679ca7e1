package io.tickwire.room;

import static io.tickwire.room.Track.entity;
import static io.tickwire.room.Track.last;
import static io.tickwire.room.Track.stamp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Owner;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.ServerMessage.KillCam;
import io.tickwire.replication.replica.Replica;
import io.tickwire.room.Track.Run;
import io.tickwire.room.Track.Secret;
import io.tickwire.room.Track.Spot;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Replicated;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.codec.Codec;
import io.tickwire.testkit.RawClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KillCamTest {
    @Replicated
    record Banner(String text) {}

    record Die() {}

    /** A replica at the end of a tick. The checksum covers every component. */
    private record Held(int entities, int checksum) {}

    private static final Duration SECOND = Duration.ofSeconds(1);

    private final Track track = track();
    private final RawClient ann = track.join("ann");
    private final RawClient bob = track.join("bob");

    private Track track() {
        return new Track(type -> type.killCam(SECOND)
                .components(Banner.class)
                .command(
                        Die.class,
                        (world, player, die) -> world.sendKillCam(player, entity(bob), SECOND, Secret.class)));
    }

    @Test
    void withEverythingNamedTheFramesAreWhatThatPlayersOwnClientHeldAndNoMore() {
        track.world.spawn(new Spot(35, 0));
        track.world.spawn(new Spot(-500, 0));
        bob.input(new Run(1));
        track.room.tick(32);
        KillCam cam = film(entity(bob));
        assertThat(cam.player()).isEqualTo(entity(bob));
        assertThat(cam.frames()).hasSize(31);
        assertThat(play(cam)).isEqualTo(heldBy(bob, cam)).isNotEqualTo(heldBy(ann, cam));
        // Ann goes out of sight, and the thing at 35 comes in; the one at -500 never does.
        assertThat(play(cam))
                .extracting(Held::entities)
                .startsWith(2)
                .contains(1)
                .endsWith(2)
                .doesNotContain(3);
        assertThat(bob.messages(KillCam.class)).isEmpty();
    }

    @Test
    void anInputIsInTheFirstFrameAndInThoseWhereItChanged() {
        track.room.tick(40);
        long pressed = track.world.tick() + 3;
        stamp(bob, 4, pressed, 0);
        track.room.tick(9);
        KillCam cam = film(entity(bob));
        Map<Long, Record> inputs = new HashMap<>();
        for (int i = 0; i < cam.frames().size(); i++) {
            long tick = cam.firstTick() + i;
            cam.frames().get(i).input().ifPresent(bytes -> inputs.put(tick, run(bytes)));
        }
        assertThat(inputs).isEqualTo(Map.of(cam.firstTick(), new Run(0), pressed, new Run(4)));
    }

    @Test
    void itRunsToTheEndOfTheTickEvenIfAJoinSplitsThatTick() {
        bob.input(new Run(1));
        track.room.tick(30);
        ann.command(1, new Die());
        track.join("cy");
        track.room.tick(2);
        KillCam cam = last(ann, KillCam.class);
        assertThat(play(cam)).isEqualTo(heldBy(bob, cam));
    }

    @Test
    void aBotHasAViewToo() {
        Entity bot = track.world.spawn(new Spot(500, 0), new Run(0));
        track.world.set(bot, new Owner(bot));
        track.world.spawn(new Spot(501, 0));
        track.world.spawn(new Spot(502, 0));
        track.room.tick(31);
        assertThat(play(film(bot))).hasSize(31).extracting(Held::entities).containsOnly(3);
    }

    @Test
    void someoneWhoHasLeftShowsWhatTheySawAndThenNothingHidden() {
        track.world.spawn(new Spot(-500, 0));
        track.room.tick(40);
        bob.leave();
        track.room.tick(5);
        KillCam cam = film(entity(bob));
        List<Held> frames = play(cam);
        assertThat(frames.subList(0, 25)).isEqualTo(heldBy(bob, cam).subList(0, 25));
        assertThat(frames.subList(25, 31)).extracting(Held::entities).containsOnly(0);
    }

    @Test
    void theLiveWorldIsTheSameWithAndWithout() {
        Track other = track();
        other.join("ann");
        RawClient twin = other.join("bob");
        for (RawClient client : List.of(bob, twin)) {
            client.input(new Run(1));
        }
        track.room.tick(8);
        film(entity(bob));
        other.room.tick((int) (track.world.tick() - other.world.tick()));
        assertThat(bob.messages(ServerMessage.Diff.class))
                .isNotEmpty()
                .usingRecursiveFieldByFieldElementComparator()
                .isEqualTo(twin.messages(ServerMessage.Diff.class));
        assertThat(track.world.random().nextLong())
                .isEqualTo(other.world.random().nextLong());
        assertThat(track.world.spawn(new Secret(0))).isEqualTo(other.world.spawn(new Secret(0)));
    }

    @Test
    void oneThatIsTooLargeKeepsItsEnd() {
        track.system = world -> world.setSingleton(new Banner("x".repeat(100_000) + world.tick()));
        track.room.tick(31);
        long end = track.world.tick() + 1;
        KillCam cam = film(entity(bob));
        assertThat(play(cam)).hasSize(15).isEqualTo(heldBy(bob, cam));
        assertThat(cam.firstTick()).isEqualTo(end - 14);
    }

    @Test
    void misuseIsNamed() {
        Entity player = entity(ann);
        for (Duration length : List.of(Duration.ZERO, SECOND.negated(), SECOND.plusNanos(1))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> track.world.sendKillCam(player, player, length))
                    .withMessageContaining("at most PT1S");
        }
        World forgetful = new Track(RoomType.Builder::lagCompensation).world;
        assertThatIllegalStateException()
                .isThrownBy(() -> forgetful.sendKillCam(player, player, SECOND))
                .withMessageContaining("killCam(");
    }

    private KillCam film(Entity as) {
        track.during(world -> world.sendKillCam(entity(ann), as, SECOND, Secret.class, Run.class));
        track.room.tick(2);
        return last(ann, KillCam.class);
    }

    private List<Held> play(KillCam cam) {
        Replica replica = new Replica(last(ann, ServerMessage.Welcome.class).schema());
        List<Held> held = new ArrayList<>();
        for (KillCam.Frame frame : cam.frames()) {
            frame.state()
                    .ifPresent(state -> apply(
                            replica,
                            ServerMessage.decode(
                                            new Packer().array(1).raw(state).toBytes())
                                    .get(0)));
            held.add(new Held(entitiesIn(replica), replica.checksum()));
        }
        return held;
    }

    /** What a client held on the ticks of a kill-cam, as far as it was there. */
    private static List<Held> heldBy(RawClient client, KillCam cam) {
        Replica replica = new Replica(last(client, ServerMessage.Welcome.class).schema());
        NavigableMap<Long, Held> held = new TreeMap<>();
        for (ServerMessage message : client.messages(ServerMessage.class)) {
            apply(replica, message);
            if (message instanceof ServerMessage.Tick tick) {
                held.put(tick.tick(), new Held(entitiesIn(replica), replica.checksum()));
            }
        }
        return List.copyOf(
                held.subMap(cam.firstTick(), cam.firstTick() + cam.frames().size())
                        .values());
    }

    private static void apply(Replica replica, ServerMessage message) {
        if (message instanceof ServerMessage.FullState state) {
            assertThat(replica.accept(state)).isInstanceOf(Replica.Outcome.Applied.class);
        } else if (message instanceof ServerMessage.Diff diff) {
            assertThat(replica.accept(diff)).isInstanceOf(Replica.Outcome.Applied.class);
        }
    }

    /** Without the row of the singletons. */
    private static int entitiesIn(Replica replica) {
        return replica.contents().size() - 1;
    }

    private static Record run(byte[] bytes) {
        Codec codec = Codec.of(Run.class);
        return codec.fromWire(codec.type().struct().read(new Unpacker(bytes)));
    }
}
