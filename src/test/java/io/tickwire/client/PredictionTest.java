package io.tickwire.client;

import static io.tickwire.client.Gallery.BULLET_SPEED;
import static io.tickwire.client.Gallery.FRAME;
import static io.tickwire.client.Gallery.SPEED;
import static io.tickwire.client.Gallery.strides;
import static io.tickwire.client.Gallery.walk;
import static io.tickwire.client.Gallery.x;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.tickwire.client.Gallery.Bullet;
import io.tickwire.client.Gallery.Gun;
import io.tickwire.client.Gallery.Move;
import io.tickwire.client.Gallery.Position;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import jakarta.validation.constraints.Size;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PredictionTest {
    record Say(@Size(max = 3) String word) {}

    @AtEachLatency
    void ownInputShowsInTheNextFrame(int millis) {
        Gallery game = new Gallery(millis).predicting();
        for (int attempt = 0; attempt < 6; attempt++) {
            double before = x(game.nextFrame(), game.ann.entity());
            game.room.input(new Move(1, 0, 0));
            assertThat(x(game.nextFrame(), game.ann.entity())).isGreaterThan(before + 0.1);
            game.play(0.2);
            game.room.input(new Move(0, 0, 0));
            assertThat(strides(game.play(1), game.ann.entity())).allMatch(stride -> stride > -0.1);
        }
    }

    @AtEachLatency
    void anUndisturbedPlayerSeesNoCorrectionEvenWithInputOutOfRangeOrADownlinkStall(int millis) {
        Gallery game = new Gallery(millis).predicting();
        List<Refusal> refusals = new ArrayList<>();
        game.room.onInputRefused(refusals::add);
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            game.ann.stall(i % 50 >= 40 && i % 50 < 44);
            game.room.input(new Move(random.nextDouble(-3, 3), 0, 0));
            game.play(0.1);
        }
        game.room.input(new Move(7, 0, 0));
        game.play(1);

        assertThat(game.world.get(game.ann.entity(), Move.class).dx()).isEqualTo(1);
        assertThat(refusals).isEmpty();
        assertThat(game.room.stats().corrections()).isZero();
    }

    @AtEachLatency
    void aPushIsSmoothedAndATeleportIsNot(int millis) {
        Gallery game = new Gallery(millis).predicting();
        Entity me = game.ann.entity();

        game.world.set(me, new Position(40));
        List<EntityView> pushed = game.play(1.5);
        assertThat(strides(pushed, me)).allMatch(stride -> stride >= 0 && stride < 8);
        assertThat(x(game.nextFrame(), me)).isCloseTo(40, within(0.01));
        assertThat(game.room.stats().corrections()).isEqualTo(1);

        game.world.set(me, new Position(1000));
        assertThat(game.play(1)).allMatch(frame -> x(frame, me) < 41 || x(frame, me) == 1000);
        assertThat(x(game.nextFrame(), me)).isEqualTo(1000);
    }

    @AtEachLatency
    void theLeadGrowsAfterAnUplinkStallAndIsBackWithinFiveSeconds(int millis) {
        Gallery game = new Gallery(millis).predicting();
        List<ServerMessage.Tick> ticks = new ArrayList<>();
        game.ann.tamper(body -> {
            ServerMessage.decode(body).stream()
                    .filter(ServerMessage.Tick.class::isInstance)
                    .forEach(tick -> ticks.add((ServerMessage.Tick) tick));
            return List.of(body);
        });
        game.room.input(new Move(1, 0, 0));
        game.play(2);
        assertThat(ticks).noneMatch(ServerMessage.Tick::missed).allMatch(tick -> tick.buffered() <= 2);
        double usual =
                ticks.stream().mapToLong(ServerMessage.Tick::buffered).average().orElseThrow();

        ticks.clear();
        game.ann.stallUplink(Duration.ofMillis(300));
        List<EntityView> frames = game.play(5.3);
        long most = ticks.stream().mapToLong(ServerMessage.Tick::buffered).max().orElseThrow();
        ticks.clear();
        game.play(0.5);
        double after =
                ticks.stream().mapToLong(ServerMessage.Tick::buffered).average().orElseThrow();

        assertThat((double) most).isGreaterThan(usual + 1.5);
        // The lead follows the measured jitter, so it may be below the usual. It must only be enough.
        assertThat(after).isLessThan(usual + 0.5);
        assertThat(ticks).noneMatch(ServerMessage.Tick::missed);
        assertThat(strides(frames, game.ann.entity()))
                .allMatch(stride -> Math.abs(stride / (SPEED * FRAME) - 1) <= 0.0501);
    }

    @AtEachLatency
    void aDifferentRuleIsReportedOnceAsDrift(int millis) {
        Gallery game = new Gallery(millis);
        List<String> reports = new ArrayList<>();
        game.room.onDrift(reports::add);
        game.room.predict(Position.class, Move.class, (at, move, context) -> walk(at, move, 1.1 * context.dt()));
        game.play(3);
        assertThat(reports).isEmpty();

        game.room.input(new Move(1, 0, 0));
        game.play(6);

        assertThat(reports)
                .singleElement()
                .asString()
                .containsPattern("Position.x was predicted as [\\d.]+ but the server has [\\d.]+");
    }

    @AtEachLatency
    void aPredictedSpawnIsOneEntityUntilTheServersEnds(int millis) {
        Gallery game = firing(millis, false);

        List<EntityView> frames = game.play(2);

        List<EntityView> flying = frames.stream()
                .filter(frame -> frame.query(Bullet.class).count() > 0)
                .toList();
        Entity local = new Entity(Entity.MAX_ID);
        assertThat(frames.indexOf(flying.get(0))).isLessThanOrEqualTo(2);
        assertThat(flying)
                .hasSizeBetween(60, 95)
                .allMatch(frame -> frame.query(Bullet.class).entities().equals(List.of(local)));
        assertThat(strides(flying, local)).allMatch(stride -> stride >= 0 && stride < 1.06 * BULLET_SPEED * FRAME);
    }

    @AtEachLatency
    void aSpawnThatTheServerDoesNotMakeVanishes(int millis) {
        Gallery game = firing(millis, true);

        assertThat(game.play(0.7)).anyMatch(frame -> frame.query(Bullet.class).count() == 1);
        assertThat(game.nextFrame().query(Bullet.class).count()).isZero();
    }

    @AtEachLatency
    void predictionGoesOnAfterAResume(int millis) {
        Gallery game = new Gallery(millis).predicting();
        game.room.input(new Move(1, 0, 0));
        game.play(1);
        game.ann.drop();
        game.play(2);
        game.ann.reconnect();

        assertRecovers(game);
    }

    @AtEachLatency
    void predictionStopsInAPauseAndGoesOnAfterIt(int millis) {
        for (double seconds : List.of(0.15, 0.5, 4.0)) {
            Gallery game = new Gallery(millis).predicting();
            game.room.input(new Move(1, 0, 0));
            var unused = game.ann.room().room().control().pause();
            List<EntityView> frames = new ArrayList<>(game.play(seconds));
            assertThat(x(game.room.frame(), game.ann.entity())).isLessThan(1.4 * SPEED);
            unused = game.ann.room().room().control().resume();
            frames.addAll(game.play(2));

            assertThat(strides(frames, game.target)).allMatch(stride -> stride > -0.1);
            assertRecovers(game);
        }
    }

    @AtEachLatency
    void aSpawnStaysOneEntityThroughADownlinkStall(int millis) {
        Gallery game = firing(millis, false);

        game.ann.stall(true);
        List<EntityView> frames = new ArrayList<>(game.play(0.5));
        game.ann.stall(false);
        frames.addAll(game.play(2));

        assertThat(frames.subList(2, 60)).allMatch(frame -> bullets(frame).equals(List.of(new Entity(Entity.MAX_ID))));
        assertThat(bullets(game.nextFrame())).isEmpty();
    }

    @AtEachLatency
    void aSpawnWhoseInputIsHeldUpGivesWayToTheServersAndIsNeverShownTwice(int millis) {
        Gallery game = firing(millis, false);

        game.ann.stallUplink(Duration.ofMillis(600));
        List<EntityView> frames = game.play(3);

        assertThat(frames).allMatch(frame -> bullets(frame).size() <= 1);
        assertThat(frames.stream().flatMap(frame -> bullets(frame).stream()).distinct())
                .hasSize(2);
        assertThat(bullets(game.nextFrame())).isEmpty();
    }

    @Test
    void theMatcherGetsASpawnAsItWasBorn() {
        Gallery game = new Gallery(150).predicting();
        AtomicInteger lastShot = new AtomicInteger();
        game.room.predictSpawn(
                Bullet.class,
                Move.class,
                (move, context) -> lastShot.getAndSet(move.shot()) == move.shot()
                        ? List.of()
                        : List.of(new Bullet(move.shot(), context.tick())),
                Bullet::equals,
                (parts, context) -> List.of(new Bullet(1, context.tick())));
        game.room.input(new Move(0, 1, 0));
        game.play(0.7);

        assertThat(bullets(game.nextFrame())).containsExactly(new Entity(Entity.MAX_ID));
    }

    @Test
    void anInputThatTheServerRefusesIsReportedWithItsCause() {
        TestServer server =
                TestServer.of(RoomType.named("talk").input(Say.class).build());
        TestPlayer ann = server.player("ann").join("talk");
        List<Refusal> refusals = new ArrayList<>();
        ann.client().onInputRefused(refusals::add);

        ann.input(new Say("far too long"));
        ann.room().tick(5);

        assertThat(refusals).singleElement().asString().contains("Say.word");
        assertThat(ann.room().world().get(ann.entity(), Say.class).word()).isEmpty();
    }

    @Test
    void misuseIsRefusedWithItsCause() {
        ClientRoom room = new Gallery(0).room;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> room.predict(Position.class, Gun.class, (at, gun, context) -> at))
                .withMessageContaining("Gun is not this room's input");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> room.interpolate(Position.class).angles("turn"))
                .withMessageContaining("turn");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> room.interpolate(Position.class).teleportBeyond(0))
                .withMessageContaining("positive");
    }

    private static List<Entity> bullets(EntityView frame) {
        return frame.query(Bullet.class).entities();
    }

    private static void assertRecovers(Gallery game) {
        game.play(3);
        long corrections = game.room.stats().corrections();
        game.room.input(new Move(-1, 0, 0));
        assertThat(strides(game.play(1), game.ann.entity())).last().matches(stride -> stride < -1);
        game.room.input(new Move(0, 0, 0));
        game.play(1);
        assertThat(game.room.stats().corrections()).isEqualTo(corrections);
        assertThat(x(game.room.frame(), game.ann.entity())).isCloseTo(x(game.world, game.ann.entity()), within(0.02));
    }

    @AtEachLatency
    void aMergedSpawnFollowsWhenTheServerDeflectsIt(int millis) {
        Gallery game = firing(millis, false);
        Entity local = new Entity(Entity.MAX_ID);
        while (game.world.query(Bullet.class).count() == 0) {
            game.nextFrame();
        }
        double before = x(game.nextFrame(), local);
        Entity real = game.world.query(Bullet.class).first().orElseThrow();

        game.world.set(real, new Position(game.world.get(real, Position.class).x() + 100));

        List<EntityView> frames = game.play(0.8);
        double undisturbed = before + frames.size() * FRAME * BULLET_SPEED;
        assertThat(x(frames.get(frames.size() - 1), local) - undisturbed).isCloseTo(100, within(15.0));
        assertThat(strides(frames, local)).allMatch(stride -> stride > 0 && stride < 20);
    }

    private static Gallery firing(int millis, boolean jammed) {
        Gallery game = new Gallery(millis).predicting();
        game.world.set(game.ann.entity(), new Gun(0, 0, jammed));
        AtomicInteger lastShot = new AtomicInteger();
        game.room.predictSpawn(
                Bullet.class,
                Move.class,
                (move, context) -> lastShot.getAndSet(move.shot()) == move.shot()
                        ? List.of()
                        : List.of(
                                new Bullet(move.shot(), context.tick()),
                                context.world().get(context.entity(), Position.class)),
                (predicted, actual) -> predicted.shot() == actual.shot(),
                (parts, context) -> List.of(
                        parts.get(0), new Position(((Position) parts.get(1)).x() + BULLET_SPEED * context.dt())));
        game.room.input(new Move(0, 1, 0));
        return game;
    }
}
