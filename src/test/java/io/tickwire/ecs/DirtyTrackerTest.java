package io.tickwire.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tickwire.schema.Precision;
import io.tickwire.schema.codec.Codec;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DirtyTrackerTest {
    record Hp(int value) {}

    record Place(@Precision(0.1) double x) {}

    record Secret(int value) {}

    private final EntityStore store =
            new EntityStore(List.of(Codec.of(Hp.class), Codec.of(Place.class), Codec.of(Secret.class)));
    private final Entity bare = store.spawn();
    private final Entity hero = store.spawn(new Hp(1), new Place(0));
    private final DirtyTracker tracker = new DirtyTracker(store, List.of(Hp.class, Place.class));

    @Test
    void createThenAttachIsOneCreateWithItsParent() {
        Entity child = store.spawn();
        store.attach(child, hero);
        assertFlushes(new Change.Create(child, hero));
    }

    @Test
    void createThenDeleteIsNothing() {
        Entity child = store.spawn(new Hp(1));
        store.attach(child, hero);
        store.destroy(child);
        assertFlushes();
    }

    @Test
    void severalUpdatesAreTheLastValue() {
        store.set(hero, new Hp(2));
        store.set(hero, new Hp(3));
        assertFlushes(new Change.Update(hero, new Hp(1), new Hp(3)));
        assertFlushes();
    }

    @Test
    void addThenUpdateIsAnAddWithTheLastValue() {
        store.set(bare, new Hp(2));
        store.set(bare, new Hp(3));
        assertFlushes(new Change.Add(bare, new Hp(3)));
    }

    @Test
    void addThenRemoveIsNothing() {
        store.set(bare, new Hp(2));
        store.remove(bare, Hp.class);
        assertFlushes();
    }

    @Test
    void removeThenAddIsAnUpdate() {
        store.remove(hero, Hp.class);
        store.set(hero, new Hp(2));
        assertFlushes(new Change.Update(hero, new Hp(1), new Hp(2)));
    }

    @Test
    void anythingThenDeleteIsTheDeleteAlone() {
        store.set(hero, new Hp(2));
        store.remove(hero, Place.class);
        store.attach(hero, bare);
        store.destroy(hero);
        assertFlushes(new Change.Delete(hero));
    }

    @Test
    void aChangeThatIsUndoneIsNothing() {
        store.set(hero, new Hp(2));
        store.attach(hero, bare);
        store.set(hero, new Hp(1));
        store.detach(hero);
        assertFlushes();
    }

    @Test
    void changesBelowThePrecisionAreNothingUntilTheyAddUp() {
        store.set(hero, new Place(0.03));
        assertFlushes();
        store.set(hero, new Place(0.06));
        assertFlushes(new Change.Update(hero, new Place(0.03), new Place(0.06)));
    }

    @Test
    void aMoveAndARemovalAreReportedButAnUntrackedTypeIsNot() {
        store.attach(hero, bare);
        store.remove(hero, Hp.class);
        store.set(hero, new Secret(1));
        assertFlushes(new Change.Reparent(hero, bare), new Change.Remove(hero, new Hp(1)));
    }

    @Test
    void singletonsAreTrackedOnTheWorld() {
        store.setSingleton(new Hp(5));
        assertFlushes(new Change.Add(Entity.WORLD, new Hp(5)));
        store.remove(Entity.WORLD, Hp.class);
        assertFlushes(new Change.Remove(Entity.WORLD, new Hp(5)));
    }

    @Test
    void aRestoreCancelsUnflushedChangesAndReversesFlushedOnes() {
        Snapshot snapshot = store.snapshot();
        store.destroy(hero);
        store.restore(snapshot);
        assertFlushes();
        store.destroy(hero);
        tracker.flush();
        store.restore(snapshot);
        assertFlushes(
                new Change.Create(hero, Entity.WORLD),
                new Change.Add(hero, new Hp(1)),
                new Change.Add(hero, new Place(0)));
    }

    @Test
    void aStoreHasOneTracker() {
        assertThatIllegalStateException().isThrownBy(() -> new DirtyTracker(store, List.of()));
    }

    @Test
    void aFlushComparesOnlyWhatWasWritten() {
        AtomicInteger comparisons = new AtomicInteger();
        EntityStore large = new EntityStore(List.of(ComponentType.plain(Counted.class)));
        DirtyTracker watching = new DirtyTracker(large, List.of(Counted.class));
        IntStream.range(0, 20_000).forEach(i -> large.spawn(new Counted(0, comparisons)));
        watching.flush();
        Snapshot snapshot = large.snapshot();
        for (int write = 1; write <= 30; write++) {
            large.set(new Entity(1 + write % 3 * 7000), new Counted(write, comparisons));
        }
        assertThat(watching.flush().of(Counted.class).size()).isEqualTo(3);
        assertThat(comparisons).hasValue(3);
        large.restore(snapshot);
        assertThat(watching.flush().of(Counted.class).size()).isEqualTo(3);
        assertThat(comparisons).hasValue(6);
    }

    record Counted(int value, AtomicInteger comparisons) {
        @Override
        public boolean equals(@Nullable Object other) {
            comparisons.incrementAndGet();
            return other instanceof Counted counted && counted.value == value;
        }

        @Override
        public int hashCode() {
            return value;
        }
    }

    private void assertFlushes(Change... changes) {
        assertThat(tracker.flush().toList()).containsExactly(changes);
    }
}
