package io.tickwire.client;

import static io.tickwire.client.Gallery.FRAME;
import static io.tickwire.client.Gallery.SPEED;
import static io.tickwire.client.Gallery.strides;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.client.Gallery.Clock;
import io.tickwire.client.Gallery.Move;
import io.tickwire.client.Gallery.Secret;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Packer;
import io.tickwire.testkit.TestPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class KillCamTest {
    @AtEachLatency
    void itPlaysWhatTheOtherSawWithItsOwnSingletonsAndInput(int millis) {
        Gallery game = new Gallery(millis).predicting();
        Entity bob = duel(game);
        List<KillCam> cams = watch(game);
        long end = game.world.tick();
        game.world.sendKillCam(game.ann.entity(), bob, Duration.ofSeconds(2), Secret.class, Move.class);
        game.play(1);

        KillCam cam = cams.get(0);
        assertThat(cam.player()).isEqualTo(bob);
        assertThat(cam.progress()).isZero();
        assertThat(cam.frame().singleton(Clock.class).tick()).isBetween(end - 60, end - 58);
        assertThat(cam.frame().get(bob, Secret.class).word()).isEqualTo("his");
        assertThat(game.room.world().has(bob, Secret.class)).isFalse();
        assertThat(cam.input(Move.class).dx()).isEqualTo(1);
        List<EntityView> frames = new ArrayList<>();
        while (!cam.isOver()) {
            frames.add(cam.frame());
            game.nextFrame();
        }
        assertThat(frames).hasSizeBetween(117, 122);
        assertThat(strides(frames, game.target)).allMatch(stride -> Math.abs(stride - SPEED * FRAME) < 0.02);
        assertThat(cam.frame().singleton(Clock.class).tick()).isBetween(end, end + 1);
        assertThat(cam.input(Move.class).dx()).isEqualTo(-1);
        assertThat(cam.progress()).isEqualTo(1);
    }

    @AtEachLatency
    void theLiveWorldIsTheSameWithAndWithoutIt(int millis) {
        assertThat(liveWorlds(millis, true)).isEqualTo(liveWorlds(millis, false));
    }

    @AtEachLatency
    void oneThatIsSentInAStallArrivesWholeAndPlaysThroughAnother(int millis) {
        Gallery game = new Gallery(millis).predicting();
        Entity bob = duel(game);
        List<KillCam> cams = watch(game);
        game.ann.stall(true);
        game.world.sendKillCam(game.ann.entity(), bob, Duration.ofSeconds(2));
        game.play(3);
        assertThat(cams).isEmpty();
        game.ann.stall(false);
        game.play(1);

        game.ann.stall(true);
        List<EntityView> frames = new ArrayList<>();
        while (!cams.get(0).isOver()) {
            frames.add(cams.get(0).frame());
            game.nextFrame();
        }
        game.ann.stall(false);
        game.play(2);

        assertThat(cams).hasSize(1);
        assertThat(frames).hasSizeBetween(117, 122);
        assertThat(strides(frames, game.target)).allMatch(stride -> Math.abs(stride - SPEED * FRAME) < 0.02);
        assertThat(game.room.world().singleton(Clock.class).tick()).isGreaterThan(game.world.tick() - 8);
    }

    @Test
    void aDamagedOneIsDroppedAndHarmsNothing() {
        Gallery game = new Gallery(50).predicting();
        List<KillCam> cams = watch(game);
        byte[] damaged = new ServerMessage.KillCam(
                        game.ann.entity(),
                        1,
                        List.of(new ServerMessage.KillCam.Frame(
                                Optional.empty(),
                                Optional.of(new ServerMessage.Diff(5, 6, 1, new byte[] {1}).encode()))))
                .encode();

        game.ann.tamper(body -> List.of(body, new Packer().array(1).raw(damaged).toBytes()));
        game.play(0.05);

        assertThat(cams).isEmpty();
        assertThat(game.room.state()).isEqualTo(JoinedRoom.State.LIVE);
        assertThat(game.room.stats().resyncs()).isZero();
    }

    private static List<Object> liveWorlds(int millis, boolean withCam) {
        Gallery game = new Gallery(millis).predicting();
        Entity bob = duel(game);
        List<KillCam> cams = watch(game);
        if (withCam) {
            game.world.sendKillCam(game.ann.entity(), bob, Duration.ofSeconds(2));
        }
        List<Object> worlds = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            for (EntityView view : List.of(game.nextFrame(), game.room.world())) {
                view.entities().forEach(entity -> worlds.add(view.components(entity)));
                worlds.add(view.components(Entity.WORLD));
            }
            cams.forEach(KillCam::frame);
        }
        assertThat(cams).hasSize(withCam ? 1 : 0);
        return worlds;
    }

    private static List<KillCam> watch(Gallery game) {
        List<KillCam> cams = new ArrayList<>();
        game.room.onKillCam(cams::add);
        return cams;
    }

    private static Entity duel(Gallery game) {
        TestPlayer bob = game.server.player("bob").join("gallery");
        game.world.set(bob.entity(), new Secret("his"));
        bob.input(new Move(1, 0, 0));
        game.play(2);
        bob.input(new Move(-1, 0, 0));
        game.play(1);
        return bob.entity();
    }
}
