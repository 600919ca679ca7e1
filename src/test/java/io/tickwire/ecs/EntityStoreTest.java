package io.tickwire.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.math.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class EntityStoreTest {
    record Hp(int value) {}

    record Name(String text) {}

    record Frozen() {}

    record Undeclared() {}

    private final EntityStore store = new EntityStore(Stream.of(Hp.class, Name.class, Frozen.class)
            .map(ComponentType::plain)
            .toList());

    @Test
    void idsCountUpAndAreNeverReused() {
        Entity first = store.spawn(new Hp(1));
        assertThat(store.destroy(first)).isTrue();
        assertThat(List.of(first, store.spawn())).extracting(Entity::id).containsExactly(1L, 2L);
    }

    @Test
    void twoSnapshotsDifferOnlyWhereTheWorldWasWrittenBetweenThem() {
        IntStream.range(0, 1000).forEach(i -> store.spawn(new Hp(i)));
        Snapshot earlier = store.snapshot();
        store.set(new Entity(70), new Hp(-1));
        store.set(new Entity(70), new Hp(-2));
        store.destroy(new Entity(500));
        store.spawn(new Hp(-3));
        Snapshot later = store.snapshot();

        List<String> found = new ArrayList<>();
        Snapshot.Difference note = (id, before, after) -> found.add(id + " " + before + " " + after);
        later.linksSince(earlier, note);
        later.componentsSince(earlier, Hp.class, note);
        assertThat(found)
                .containsExactly(
                        "500 #0 null",
                        "1001 null #0",
                        "70 Hp[value=69] Hp[value=-2]",
                        "500 Hp[value=499] null",
                        "1001 null Hp[value=-3]");
    }

    @Test
    void aStaleReferenceMisses() {
        Entity gone = store.spawn(new Hp(1));
        store.destroy(gone);
        assertThat(store.find(gone, Hp.class)).isEmpty();
        assertThat(store.destroy(gone)).isFalse();
        assertThat(store.remove(gone, Hp.class)).isFalse();
        assertThatThrownBy(() -> store.get(gone, Hp.class)).hasMessage("Entity #1 does not exist, so it has no Hp");
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(() -> store.set(gone, new Hp(2)));
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(() -> store.attach(store.spawn(), gone));
    }

    @Test
    void aSpawnWithAnUndeclaredTypeLeavesNothingBehind() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> store.spawn(new Hp(1), new Undeclared()))
                .withMessageContaining("Undeclared");
        assertThat(store.spawn().id()).isEqualTo(1);
    }

    @Test
    void aCycleIsRefusedAndChangesNothing() {
        List<Entity> chain = chain(3);
        for (Entity descendant : chain.subList(1, 3)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> store.attach(chain.get(1), descendant))
                    .withMessageContaining("cycle");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> store.attach(chain.get(2), chain.get(2)));
        assertThat(store.parent(chain.get(1))).contains(chain.get(0));
    }

    @Test
    void destroyingAParentDestroysItsSubtreeHoweverDeep() {
        List<Entity> chain = chain(50_000);
        store.destroy(chain.get(1));
        assertThat(store.entities()).containsExactly(chain.get(0));
        assertThat(store.children(chain.get(0))).isEmpty();
    }

    @Test
    void aComponentIsInheritedFromTheNearestAncestorButNotFromTheWorld() {
        List<Entity> chain = chain(3);
        store.set(chain.get(0), new Hp(1));
        store.set(chain.get(1), new Hp(2));
        store.setSingleton(new Name("world"));
        assertThat(store.inherited(chain.get(2), Hp.class)).contains(new Hp(2));
        assertThat(store.inherited(chain.get(2), Name.class)).isEmpty();
    }

    @Test
    void singletonsLiveOutsideQueriesAndTheHierarchy() {
        assertThatThrownBy(() -> store.singleton(Hp.class)).hasMessage("The world has no Hp");
        store.setSingleton(new Hp(1));
        store.setSingleton(new Hp(2));
        assertThat(store.destroy(Entity.WORLD)).isFalse();
        assertThat(store.singleton(Hp.class)).isEqualTo(new Hp(2));
        assertThat(store.query(Hp.class).count()).isZero();
        assertThatExceptionOfType(NoSuchElementException.class)
                .isThrownBy(() -> store.attach(store.spawn(), Entity.WORLD));
    }

    @Test
    void queriesPickByWhatEntitiesHaveAndLack() {
        Entity plain = store.spawn(new Hp(1));
        Entity named = store.spawn(new Hp(2), new Name("b"));
        Entity frozen = store.spawn(new Hp(3), new Name("c"), new Frozen());
        assertThat(store.query(Hp.class).without(Name.class).entities()).containsExactly(plain);
        assertThat(store.query(Hp.class).with(Name.class).first()).contains(named);
        List<Object> seen = new ArrayList<>();
        store.query(Name.class, Hp.class)
                .without(Frozen.class)
                .forEach((entity, name, hp) -> seen.add(List.of(entity, name, hp)));
        store.query(Frozen.class, Hp.class, Name.class)
                .forEach((entity, tag, hp, name) -> seen.add(List.of(entity, hp, name)));
        assertThat(seen)
                .containsExactly(List.of(named, new Name("b"), new Hp(2)), List.of(frozen, new Hp(3), new Name("c")));
    }

    @Test
    void anEntityIsVisitedIfItMatchesWhenItsTurnComes() {
        Entity first = store.spawn(new Hp(1));
        Entity destroyed = store.spawn(new Hp(2));
        Entity changed = store.spawn(new Hp(3));
        Entity added = store.spawn();
        Entity excluded = store.spawn(new Hp(5));
        List<Integer> seen = new ArrayList<>();
        store.query(Hp.class).without(Frozen.class).forEach((entity, hp) -> {
            seen.add(hp.value());
            if (entity.equals(first)) {
                store.destroy(destroyed);
                store.set(changed, new Hp(30));
                store.set(added, new Hp(40));
                store.set(excluded, new Frozen());
            }
            store.spawn(new Hp(99));
        });
        assertThat(seen).containsExactly(1, 30, 40);
    }

    @Test
    void aQueryMayDestroyEverythingThatItVisits() {
        IntStream.range(0, 200).forEach(i -> store.spawn(new Hp(i)));
        store.query(Hp.class).forEach((entity, hp) -> store.destroy(entity));
        assertThat(store.size()).isZero();
    }

    @Test
    void aSnapshotCanBeRestoredTwiceAndGivesTheSameIds() {
        Entity entity = store.spawn(new Hp(1));
        Snapshot snapshot = store.snapshot();
        for (int round = 0; round < 2; round++) {
            assertThat(store.spawn().id()).isEqualTo(2);
            store.set(entity, new Hp(2));
            assertThat(snapshot.get(entity, Hp.class)).isEqualTo(new Hp(1));
            store.restore(snapshot);
            assertThat(store.get(entity, Hp.class)).isEqualTo(new Hp(1));
        }
    }

    @Test
    void aSnapshotOfOtherTypesIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> store.restore(new EntityStore(List.of()).snapshot()));
    }

    @Test
    @Timeout(10) // Copying the list of children at each step would take minutes.
    void aParentCanHaveVeryManyChildrenAndListsThemInIdOrder() {
        Entity parent = store.spawn();
        List<Entity> children = Stream.generate(store::spawn).limit(300_000).toList();
        List<Entity> shuffled = Dice.seeded(1).shuffled(children);
        shuffled.forEach(child -> store.attach(child, parent));
        Snapshot full = store.snapshot();
        shuffled.stream().filter(child -> child.id() > 4).forEach(store::destroy);

        assertThat(store.children(parent)).isEqualTo(children.subList(0, 3));
        assertThat(full.children(parent)).isEqualTo(children);
    }

    private List<Entity> chain(int length) {
        List<Entity> chain = Stream.generate(store::spawn).limit(length).toList();
        for (int i = 1; i < length; i++) {
            store.attach(chain.get(i), chain.get(i - 1));
        }
        return chain;
    }
}
