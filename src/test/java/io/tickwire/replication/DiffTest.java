package io.tickwire.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.Props.Bang;
import io.tickwire.replication.Props.Deck;
import io.tickwire.replication.Props.Label;
import io.tickwire.replication.Props.Position;
import io.tickwire.replication.Props.Target;
import io.tickwire.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** What a tick's changes become on the wire. Each case runs with one diff for all and with one for each viewer. */
class DiffTest {
    @Nested
    class WithASharedView extends Cases {
        WithASharedView() {
            super(Props.openGame());
        }
    }

    @Nested
    class WithFilteredViews extends Cases {
        WithFilteredViews() {
            super(Props.privateGame());
        }
    }

    record Rename(Entity entity) {}

    abstract static class Cases {
        private final Stage stage;
        private final World world;
        private final TestPlayer ann;
        private final List<ServerMessage> sent;

        Cases(RoomType.Builder game) {
            stage = new Stage(
                    game.command(Rename.class, (w, player, rename) -> w.set(rename.entity(), new Label("renamed"))));
            world = stage.world;
            ann = stage.join("ann");
            sent = Props.tap(ann);
        }

        @Test
        void aDestructionAndACreationInOneTickBothArrive() {
            Entity old = world.spawn(new Label("old"));
            stage.tick();
            world.destroy(old);
            Entity fresh = world.spawn(new Label("new"));
            stage.tick();

            assertThat(ann.world().query(Label.class).entities()).containsExactly(fresh);
            stage.assertFollows(ann);
        }

        @Test
        void aDestroyedParentTakesItsSubtree() {
            Entity root = world.spawn(new Label("root"));
            Entity child = world.spawn(new Label("child"));
            world.attach(child, root);
            world.attach(world.spawn(new Label("leaf")), child);
            stage.tick();
            stage.assertFollows(ann);
            world.destroy(root);
            stage.tick();

            assertThat(ann.world().entities()).containsExactly(ann.entity());
            stage.assertFollows(ann);
        }

        @Test
        void anEntityCreatedAttachedAndDestroyedInOneTickIsNotSent() {
            Entity brief = world.spawn(new Label("brief"));
            world.attach(brief, ann.entity());
            world.destroy(brief);
            stage.tick();

            assertThat(sent).isEmpty();
        }

        @Test
        void aParentAndItsChildCanSwapPlacesInOneTick() {
            Entity a = world.spawn();
            Entity b = world.spawn();
            Entity c = world.spawn();
            world.attach(b, a);
            stage.tick();
            world.detach(b);
            world.attach(a, b);
            world.attach(b, c);
            stage.tick();

            assertThat(ann.world().parent(a)).contains(b);
            stage.assertFollows(ann);
        }

        @Test
        void entitiesThatReferToEachOtherBothResolveInALateJoinersCallbacks() {
            Entity a = world.spawn();
            Entity b = world.spawn(new Target(a));
            world.set(a, new Target(b));
            stage.tick();
            TestPlayer bob = stage.join("bob");
            List<Entity> backAgain = new ArrayList<>();
            bob.client()
                    .onEnter(
                            Target.class,
                            (entity, target) -> backAgain.add(bob.world()
                                    .get(target.entity(), Target.class)
                                    .entity()));
            stage.tick();

            assertThat(backAgain).containsExactly(a, b);
        }

        @Test
        void whoeverJoinsAnEmptiedRoomGetsItsPresentState() {
            Entity sign = world.spawn(new Label("first"));
            ann.client().leave();
            stage.tick();
            world.set(sign, new Label("second"));
            stage.tick();
            TestPlayer bob = stage.spectate("bob");
            assertThat(bob.world().get(sign, Label.class)).isEqualTo(new Label("second"));
            world.set(sign, new Label("third"));
            stage.tick();

            stage.assertFollows(bob);
        }

        @Test
        void aWriteThatChangesNothingVisibleMakesNoDiffAndNoRevision() {
            Entity sign = world.spawn(new Label("same"), new Position(1, 1));
            stage.tick();
            long revision = stage.revision();
            sent.clear();
            world.set(sign, new Label("undone"));
            world.set(sign, new Label("same"));
            world.set(sign, new Position(1.001f, 1));
            world.set(sign, new Deck("server only"));
            stage.room.tick(3);

            assertThat(sent).isEmpty();
            assertThat(stage.revision()).isEqualTo(revision);
        }

        @Test
        void aCommandForAnEntityThatHasGoneIsRefusedAndTouchesNothing() {
            Entity gone = world.spawnFor(ann.entity(), new Label("gone"));
            stage.tick();
            world.destroy(gone);
            Entity next = world.spawnFor(ann.entity(), new Label("next"));

            assertThatThrownBy(() -> ann.command(new Rename(gone)))
                    .isInstanceOfSatisfying(
                            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Code.NO_SUCH_ENTITY));
            assertThat(world.get(next, Label.class)).isEqualTo(new Label("next"));
        }

        @Test
        void anEventAtAnEntityDestroyedInTheSameTickArrives() {
            Entity bomb = world.spawn();
            stage.tick();
            world.emitAt(bomb, new Bang("boom"));
            world.destroy(bomb);
            stage.tick();

            assertThat(ann.events(Bang.class)).containsExactly(new Bang("boom"));
        }

        @Test
        void fiftyMoversAmongTwoHundredTakeAtMost190Bytes() {
            Random random = new Random(1);
            List<Entity> entities = new ArrayList<>();
            for (int i = 0; i < 200; i++) {
                entities.add(world.spawn(new Position(random.nextInt(1000), random.nextInt(1000))));
            }
            stage.tick();
            List<Integer> sizes = new ArrayList<>();
            ann.tamper(body -> {
                if (ServerMessage.decode(body).size() == 1) {
                    sizes.add(body.length);
                }
                return List.of(body);
            });
            for (int tick = 0; tick < 1000; tick++) {
                Collections.shuffle(entities, random);
                for (Entity mover : entities.subList(0, 50)) {
                    Position at = world.get(mover, Position.class);
                    double angle = random.nextDouble(2 * Math.PI);
                    world.set(
                            mover,
                            new Position(
                                    at.x() + (float) (0.3 * Math.cos(angle)),
                                    at.y() + (float) (0.3 * Math.sin(angle))));
                }
                stage.tick();
            }

            assertThat(sizes).hasSizeGreaterThan(900);
            assertThat(Collections.max(sizes)).isLessThanOrEqualTo(190);
            assertThat(ann.client().stats().resyncs()).isZero();
        }
    }
}
