package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Timer;
import io.tickwire.game.World;
import io.tickwire.math.Fixed;
import io.tickwire.netcode.LockstepSimulation;
import io.tickwire.protocol.LockstepMessage.Baseline;
import io.tickwire.protocol.LockstepMessage.Checksums;
import io.tickwire.protocol.LockstepMessage.Evidence;
import io.tickwire.protocol.LockstepMessage.Inquiry;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.room.lockstep.Desync;
import io.tickwire.room.lockstep.Desync.Difference;
import io.tickwire.room.lockstep.Images;
import io.tickwire.schema.Replicated;
import io.tickwire.simulation.WorldImage;
import io.tickwire.testkit.RawClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DesyncTest {
    @Replicated
    record Buoy(Fixed depth, List<Fixed> swell) {}

    private final List<Integer> counts = new ArrayList<>();
    private final Rink rink = new Rink(rules -> rules.maxPlayers(100).onDesync((world, player, count) -> {
        counts.add(count);
        Rink.mark(world, 6);
        if (count == 2) {
            world.kick(player, "Twice");
        }
    }));
    private RawClient ann = rink.join("ann");
    private final Entity player = Track.entity(ann);

    private long baseline() {
        return WorldImage.tickOf(Track.last(ann, Baseline.class).image());
    }

    /** Reports a wrong checksum for a new frame, and gives a copy of that frame's world. */
    private World accuse() {
        rink.room.tick(1);
        LockstepSimulation copy = rink.stepper();
        copy.load(rink.image(rink.world));
        ann.post(new Checksums(baseline(), rink.world.tick(), List.of(0)).encode());
        rink.room.tick(1);
        return copy.world();
    }

    private Desync testify(List<Object> rows) {
        ann.post(new Evidence(Track.last(ann, Inquiry.class).tick(), true, rows, List.of("mine")).encode());
        return lastReport();
    }

    private Desync lastReport() {
        List<Desync> reports = rink.await(rink.control.desyncs());
        return reports.get(reports.size() - 1);
    }

    @Test
    void onlyTheFirstWrongChecksumOfAConfirmedFrameSinceTheBaselineIsAskedAbout() {
        rink.room.tick(10);
        long first = baseline() + 1;
        List<Integer> checksums =
                new ArrayList<>(rink.follow(ann).tailMap(first).values());
        ann.post(new Checksums(baseline(), first, checksums).encode());
        ann.post(new Checksums(baseline() - 1, first, List.of(0)).encode());
        ann.post(new Checksums(baseline(), first + 50, List.of(0)).encode());
        rink.room.tick(1);
        assertThat(ann.messages(Inquiry.class)).isEmpty();

        checksums.set(4, 0);
        checksums.set(5, 0);
        ann.post(new Checksums(baseline(), first, checksums).encode());
        ann.post(new Checksums(baseline(), first + 10, List.of(0)).encode());
        rink.room.tick(1);
        assertThat(ann.messages(Inquiry.class)).containsExactly(new Inquiry(first + 4));
    }

    @Test
    void aChangedFieldIsNamedWithBothValuesAndRepaired() {
        World own = accuse();
        own.set(player, new Rink.Skater(new Rink.Point(0, 5), Optional.of("cap")));
        List<Object> rows = rink.image(own);
        ann.post(new Evidence(own.tick(), false, rows.subList(0, 2), List.of()).encode());

        assertThat(testify(rows.subList(2, rows.size())))
                .isEqualTo(new Desync(
                        "ann",
                        "ann",
                        own.tick(),
                        List.of(new Difference(player.id(), "Skater", "at.y", "0", "5")),
                        List.of("tick " + own.tick()),
                        List.of("mine"),
                        Optional.empty()));
        assertThat(baseline()).isEqualTo(rink.world.tick());
        assertThat(rink.tally.desynced).containsExactly("rink");
    }

    @Test
    void entitiesComponentsParentsDiceAndTimersAreAllCompared() {
        Entity bob = Track.entity(rink.join("bob"));
        World own = accuse();
        own.destroy(bob);
        Entity extra = own.spawn();
        own.attach(player, extra);
        own.remove(player, Rink.Skater.class);
        own.set(player, new Rink.Trail(3));
        own.random().nextLong();
        own.cancel(new Timer(1));

        assertThat(testify(rink.image(own)).differences())
                .extracting(
                        Difference::entity,
                        Difference::component,
                        Difference::field,
                        found -> found.client().equals("absent"))
                .containsExactly(
                        tuple(0L, "(world)", "nextEntity", false),
                        tuple(0L, "(world)", "dice", false),
                        tuple(player.id(), "(entity)", "parent", false),
                        tuple(player.id(), "Skater", "", true),
                        tuple(player.id(), "Trail", "", false),
                        tuple(extra.id(), "(entity)", "", false),
                        tuple(bob.id(), "(entity)", "", true),
                        tuple(0L, "(agenda 1)", "", true));
    }

    @Test
    void fixedPointValuesReadAsNumbers() {
        Rink buoys = new Rink(rules -> rules.components(Buoy.class));
        Buoy buoy = new Buoy(Fixed.of(3, 2), List.of(Fixed.ONE));
        buoys.world.setSingleton(buoy);
        Entity marker = buoys.world.spawn(buoy);
        List<Object> before = buoys.image(buoys.world);

        buoys.world.setSingleton(new Buoy(new Fixed(buoy.depth().raw() + 1), List.of(Fixed.of(-2))));
        buoys.world.remove(marker, Buoy.class);

        assertThat(Images.differences(
                        before, buoys.image(buoys.world), buoys.type.rules().catalog()))
                .containsExactly(
                        new Difference(0, "Buoy", "depth", "1.5", "1.5000152587890625"),
                        new Difference(0, "Buoy", "swell", "[1.0]", "[-2.0]"),
                        new Difference(marker.id(), "Buoy", "", "{depth=1.5, swell=[1.0]}", "absent"));
    }

    @Test
    void theHookCountsAndMayKickButChangesNothing() {
        RawClient bob = rink.join("bob");
        testify(rink.image(accuse()));
        assertThat(rink.world.singleton(Rink.Trail.class).value()).isZero();
        accuse();

        assertThat(testify(List.of()).note()).contains("The client no longer has that frame");
        assertThat(counts).containsExactly(1, 2);
        assertThat(Track.last(ann, ServerMessage.Closed.class).message()).isEqualTo("Twice");
        assertThat(rink.serverChecksums()).containsAllEntriesOf(rink.follow(bob));
    }

    @Test
    void aSilentClientIsRepairedAfterThreeSeconds() {
        accuse();
        rink.room.tick(85);
        assertThat(ann.messages(Baseline.class)).hasSize(1);
        rink.room.tick(10);
        assertThat(ann.messages(Baseline.class)).hasSize(2);
        assertThat(lastReport().note().orElseThrow()).contains("within 3 seconds");
    }

    @Test
    void hangingUpDoesNotEscapeTheCount() {
        accuse();
        ann.hangUp();
        assertThat(lastReport().note().orElseThrow()).contains("connection ended");
        assertThat(counts).containsExactly(1);
    }

    @Test
    void endlessEvidenceIsCutOff() {
        long tick = accuse().tick();
        for (int i = 0; i < 22; i++) {
            ann.post(new Evidence(tick, false, List.of(), Collections.nCopies(50, "x".repeat(1000))).encode());
        }
        Desync report = lastReport();
        assertThat(report.note().orElseThrow()).contains("longer than");
        assertThat(report.clientLines()).hasSize(32).allMatch(line -> line.length() == 256);
    }

    @Test
    void damagedEvidenceGivesABoundedReportAndTheRoomGoesOn() {
        Random random = new Random(1);
        for (int i = 0; i < 60; i++) {
            ann = rink.join("p" + i);
            List<Object> rows = rink.image(accuse()).stream()
                    .map(row -> damaged(row, random))
                    .toList();
            Desync report = testify(rows);
            assertThat(report.playerId()).isEqualTo("p" + i);
            assertThat(report.differences())
                    .hasSizeLessThanOrEqualTo(64)
                    .allMatch(found -> found.client().length() <= 256);
        }
        assertThat(rink.await(rink.control.desyncs())).hasSize(32);
        assertThat(rink.tally.thrown).isEmpty();
    }

    private static Object damaged(Object tree, Random random) {
        List<Object> junk =
                List.of(-1L, 1L << 62, 0.5, true, "y".repeat(300), List.of(), Map.of("a", 1L), Optional.empty());
        if (random.nextInt(40) == 0) {
            return junk.get(random.nextInt(junk.size()));
        }
        return tree instanceof List<?> items
                ? items.stream().map(item -> damaged(item, random)).toList()
                : tree;
    }
}
