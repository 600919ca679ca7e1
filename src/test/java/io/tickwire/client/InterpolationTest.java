package io.tickwire.client;

import static io.tickwire.client.Gallery.FRAME;
import static io.tickwire.client.Gallery.SPEED;
import static io.tickwire.client.Gallery.strides;
import static io.tickwire.client.Gallery.x;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tickwire.client.Gallery.Facing;
import io.tickwire.client.Gallery.Gun;
import io.tickwire.client.Gallery.Move;
import io.tickwire.client.Gallery.Position;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.RoomType;
import io.tickwire.game.Visibility;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.testkit.Network;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InterpolationTest {
    @AtEachLatency
    void theClockFindsTheServersTimeAndGetsOverAStall(int millis) {
        Gallery game = new Gallery(millis).predicting();
        for (int round = 0; round < 2; round++) {
            game.ann.room().tick(1);
            assertThat(game.room.stats().roundTrip().toMillis()).isBetween((long) millis, millis + 40L);
            assertThat(game.room.stats().jitter().toMillis()).isBetween(2L, 9L);
            assertThat(game.room.serverTick()).isCloseTo((double) game.world.tick(), within(0.4));
            game.ann.stall(true);
            game.play(1.2);
            game.ann.stall(false);
            game.play(3);
        }
    }

    @AtEachLatency
    void othersMoveEvenlyAndTurnTheShortWay(int millis) {
        Gallery game = new Gallery(millis).predicting();

        List<EntityView> frames = game.play(10);

        assertThat(strides(frames, game.target)).allMatch(stride -> Math.abs(stride / (SPEED * FRAME) - 1) < 0.11);
        for (int i = 1; i < frames.size(); i++) {
            double turn = frames.get(i).get(game.target, Facing.class).angle()
                    - frames.get(i - 1).get(game.target, Facing.class).angle();
            assertThat(Math.IEEEremainder(turn, 2 * Math.PI)).isBetween(0.08, 0.12);
        }
    }

    @AtEachLatency
    void aStallIsExtrapolatedForATenthOfASecondAndThenHeld(int millis) {
        Gallery game = new Gallery(millis).predicting();

        game.ann.stall(true);
        List<EntityView> frames = new ArrayList<>(game.play(1));
        assertThat(x(game.room.frame(), game.target) - x(game.room.world(), game.target))
                .isCloseTo(SPEED / 10, within(0.1));
        game.ann.stall(false);
        frames.addAll(game.play(2));

        assertThat(strides(frames, game.target)).allMatch(stride -> stride > -0.1);
        assertThat(x(game.room.world(), game.target) - x(game.room.frame(), game.target))
                .isBetween(0.0, SPEED / 10);
    }

    @AtEachLatency
    void nothingSlidesOnATeleportOrOnEntering(int millis) {
        Gallery game = new Gallery(millis).predicting();

        game.world.set(game.target, new Position(5000));
        Entity newcomer = game.world.spawn(new Position(30));
        List<EntityView> frames = game.play(1);

        assertThat(strides(frames, game.target))
                .filteredOn(stride -> stride > 2)
                .hasSize(1);
        assertThat(frames.get(0).exists(newcomer)).isFalse();
        assertThat(frames)
                .filteredOn(frame -> frame.exists(newcomer))
                .isNotEmpty()
                .allMatch(frame -> x(frame, newcomer) == 30);
    }

    @AtEachLatency
    void aShotAtWhatTheFrameShowsHitsOnlyWithCompensation(int millis) {
        assertThat(hits(millis, Duration.ofMillis(500))).isEqualTo(20);
        assertThat(hits(millis, Duration.ofMillis(1))).isZero();
    }

    @AtEachLatency
    void shotsStillHitBetweenStallsAndOneInAnUplinkStallIsNotLost(int millis) {
        Gallery game = new Gallery(millis, Duration.ofMillis(900)).predicting();
        for (int shot = 1; shot <= 6; shot++) {
            game.ann.stall(true);
            game.play(0.3);
            game.ann.stall(false);
            game.play(1);
            if (shot % 2 == 0) {
                game.ann.stallUplink(Duration.ofMillis(150));
            }
            for (int frame = 0; frame < 40; frame++) {
                game.room.input(new Move(0, shot, x(game.nextFrame(), game.target)));
            }
        }
        assertThat(game.world.get(game.ann.entity(), Gun.class)).isEqualTo(new Gun(6, 6, false));
    }

    @AtEachLatency
    void interpolationNeedsNoPrediction(int millis) {
        Gallery game = new Gallery(millis);
        game.room.interpolate(Position.class);
        game.room.input(new Move(1, 0, 0));
        game.play(4);

        List<EntityView> frames = game.play(3);

        for (Entity entity : List.of(game.target, game.ann.entity())) {
            assertThat(strides(frames, entity)).allMatch(stride -> Math.abs(stride / (SPEED * FRAME) - 1) < 0.11);
        }
        assertThat(x(game.room.frame(), game.ann.entity())).isLessThan(x(game.room.world(), game.ann.entity()) + 1);
    }

    @AtEachLatency
    void aFullStateInMidConnectionTakesNothingBackwards(int millis) {
        Gallery game = new Gallery(millis).predicting();
        game.room.input(new Move(1, 0, 0));
        game.play(1);

        game.ann.tamper(body -> List.of());
        List<EntityView> frames = new ArrayList<>(game.play(0.05));
        game.ann.tamper(List::of);
        frames.addAll(game.play(2));

        assertThat(game.room.stats().resyncs()).isEqualTo(1);
        assertThat(game.room.stats().corrections()).isZero();
        assertThat(strides(frames, game.target)).allMatch(stride -> stride > -0.1);
        assertThat(strides(frames, game.ann.entity())).allMatch(stride -> stride > 0);
        assertThat(strides(game.play(1), game.target))
                .allMatch(stride -> Math.abs(stride / (SPEED * FRAME) - 1) < 0.11);
    }

    @AtEachLatency
    void whatComesBackIntoTheRadiusDoesNotSlideFromWhereItLeft(int millis) {
        TestServer server = TestServer.of(RoomType.named("fog")
                .tickRate(30)
                .components(Position.class)
                .visibility(Visibility.radius(Position.class, Position::x, at -> 0, 100))
                .onJoin((world, player) -> world.set(player, new Position(0)))
                .build());
        TestPlayer ann = server.player("ann")
                .network(Network.ofRoundTrip(Duration.ofMillis(millis)).withJitter(Duration.ofMillis(20)))
                .join("fog");
        ann.client().interpolate(Position.class);
        Entity ghost = ann.room().world().spawn(new Position(-90));
        server.advance(Duration.ofSeconds(3));

        List<String> shown = new ArrayList<>();
        for (int frame = 0; frame < 60; frame++) {
            ann.room().world().set(ghost, new Position(frame < 4 ? 500 : 90));
            server.advance(Duration.ofNanos((long) (FRAME * 1e9)));
            EntityView view = ann.client().frame();
            shown.add(view.exists(ghost) ? "at " + x(view, ghost) : "hidden");
        }

        assertThat(shown.stream().distinct()).containsExactly("at -90.0", "hidden", "at 90.0");
    }

    @Test
    void aClientThatOnlyAsksForTheTimeGetsItAndOneThatDoesNotIsSentNothing() {
        TestServer server = TestServer.of(RoomType.named("quiet").tickRate(10).build());
        TestPlayer ann = server.player("ann")
                .network(Network.ofRoundTrip(Duration.ofMillis(100)))
                .join("quiet");
        List<ServerMessage> heard = new ArrayList<>();
        ann.tamper(body -> {
            heard.addAll(ServerMessage.decode(body));
            return List.of(body);
        });
        server.advance(Duration.ofSeconds(3));
        assertThat(heard).allMatch(ServerMessage.Checksum.class::isInstance);

        assertThat(ann.client().stats().roundTrip()).isZero();
        ann.room().tick(30);

        assertThat(heard).noneMatch(ServerMessage.Tick.class::isInstance);
        assertThat(ann.client().serverTick())
                .isCloseTo((double) ann.room().world().tick(), within(0.05));
    }

    /** The player holds the aim on the target, and fires now and then. */
    private static int hits(int millis, Duration rewind) {
        Gallery game = new Gallery(millis, rewind).predicting();
        for (int frame = 0; frame < 21 * 17; frame++) {
            game.room.input(new Move(0, frame / 17, x(game.nextFrame(), game.target)));
        }
        game.play(1);
        return game.world.get(game.ann.entity(), Gun.class).hits();
    }
}
