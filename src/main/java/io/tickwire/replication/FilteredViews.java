package io.tickwire.replication;

import io.tickwire.ecs.ChangeSet;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Owner;
import io.tickwire.game.Rules;
import io.tickwire.game.Team;
import io.tickwire.game.TypeCatalog;
import io.tickwire.game.World;
import io.tickwire.replication.encoding.ChangeWriter;
import io.tickwire.replication.encoding.Checksums;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** For a room with visibility rules, private components or a byte budget: each viewer has a view of its own. */
final class FilteredViews implements Views {
    /** Slots are stable within a revision, so these three sets decide a FullState's bytes. */
    private record Key(BitSet visible, BitSet asTeam, BitSet asOwner) {}

    private final World world;
    private final List<TypeCatalog.Sent> types;
    private final VisibilityEvaluator sight;
    private final InterestIndex census;
    private final EncodedChanges pieces;
    private final DiffWriter differ;
    private final @Nullable ByteBudget budget;
    private final boolean hidesEntities;

    FilteredViews(World world, Rules rules, List<TypeCatalog.Sent> types, ChangeWriter writer) {
        this.world = world;
        this.types = types;
        sight = new VisibilityEvaluator(world, rules.visibility());
        census = new InterestIndex(world, sight);
        pieces = new EncodedChanges(world, types);
        differ = new DiffWriter(census, pieces, writer);
        budget = rules.budget().isPresent()
                ? new ByteBudget(world, census, differ, rules.budget().get(), rules.tickRate())
                : null;
        hidesEntities = !rules.visibility().isEmpty();
    }

    @Override
    public Set<Class<? extends Record>> watched() {
        Set<Class<? extends Record>> watched = new LinkedHashSet<>(sight.covered());
        watched.add(Owner.class);
        watched.add(Team.class);
        return watched;
    }

    @Override
    public void update(ChangeSet changes, Collection<Viewer> viewers) {
        census.update(changes);
        pieces.encode(changes, census);
        for (Viewer viewer : viewers) {
            sight.look(viewer, census);
            if (!viewer.pending) {
                SlotSet slots = differ.affected(viewer.lens);
                viewer.changes =
                        differ.write(viewer, budget == null || viewer.urgent ? slots : budget.pick(viewer, slots));
            }
        }
        if (budget != null) {
            budget.endFlush();
        }
    }

    @Override
    public Object catchUp(Viewer viewer) {
        ViewerState lens = viewer.lens;
        lens.known.clear();
        lens.arrears.clear();
        lens.checksum.restart(lens.visible);
        Key key = new Key(lens.visible.toBitSet(), new BitSet(), new BitSet());
        lens.visible.forEach(slot -> {
            Access access = Access.of(viewer, census.at(slot));
            lens.grant(slot, access);
            // Owning an entity with nothing private on it makes no view different.
            Access used = access == Access.PUBLIC ? access : pieces.used(census.at(slot), access);
            if (used != Access.PUBLIC) {
                (used == Access.OWNER ? key.asOwner : key.asTeam).set(slot);
            }
        });
        return key;
    }

    @Override
    public List<Entity> entities(Viewer viewer) {
        return Arrays.stream(viewer.lens.known.toArray())
                .mapToLong(slot -> census.at(slot).id)
                .filter(id -> id != 0)
                .sorted()
                .mapToObj(Entity::new)
                .toList();
    }

    @Override
    public @Nullable Record held(Viewer viewer, Entity entity, int type) {
        return held(viewer.lens, census.get(entity.id()), type);
    }

    private @Nullable Record held(ViewerState lens, IndexedEntity node, int type) {
        @Nullable Record[] stale = lens.staleValues(node);
        return stale != null ? stale[type] : pieces.current(node, type, lens.granted(node.slot));
    }

    @Override
    public int checksum(Viewer viewer) {
        return viewer.lens.checksum.of(viewer.lens.known, slot -> terms(viewer.lens, census.at(slot)));
    }

    private int terms(ViewerState lens, IndexedEntity node) {
        int sum = node.id == 0 ? 0 : Checksums.link(node.id, node.parentId());
        for (int type = 0; type < types.size(); type++) {
            sum += Checksums.component(node.id, types.get(type).codec(), held(lens, node, type));
        }
        return sum;
    }

    @Override
    public Predicate<Viewer> watchers(Entity entity, Collection<Viewer> viewers) {
        if (budget != null) {
            budget.announce(entity);
        }
        if (!hidesEntities) {
            return viewer -> true;
        }
        // One that is spawned and destroyed within a tick is never filed, so it has to be judged while it exists.
        Set<Viewer> witnesses = new HashSet<>();
        if (census.find(entity.id()) == null && world.exists(entity)) {
            IndexedEntity sketch = census.sketch(entity);
            viewers.stream().filter(viewer -> sight.wouldSee(viewer, sketch)).forEach(witnesses::add);
        }
        return viewer -> {
            IndexedEntity node = census.find(entity.id());
            if (node == null) {
                return witnesses.contains(viewer);
            }
            return (node.deleted ? viewer.lens.wasVisible : viewer.lens.visible).get(node.slot);
        };
    }

    @Override
    public boolean sees(Viewer viewer, Entity entity) {
        return !hidesEntities || sight.wouldSee(viewer, census.sketch(entity));
    }

    @Override
    public void glance(Viewer viewer) {
        sight.look(viewer, census);
    }
}
