package io.tickwire.replication.interest;

import io.tickwire.ecs.ChangeLog;
import io.tickwire.ecs.ChangeSet;
import io.tickwire.game.Team;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The radius rule: where the positioned entities are, and which of them each player sees from. */
final class RadiusInterest {
    private final World world;
    private final Class<? extends Record> position;
    private final Visibility.Range range;
    private final SpatialGrid grid;
    private final Set<IndexedEntity> eyes = new LinkedHashSet<>();
    private final Map<Long, List<IndexedEntity>> byOwner = new HashMap<>();
    private final Map<Long, List<IndexedEntity>> byTeam = new HashMap<>();
    private boolean regroup;

    RadiusInterest(World world, Visibility.Radius radius) {
        this.world = world;
        position = radius.component();
        range = radius.range();
        grid = new SpatialGrid(range.radius(), range.margin());
    }

    /** Reads a node's position from the world; false if it has none. */
    boolean locate(IndexedEntity node) {
        Optional<? extends Record> found = world.find(node.entity(), position);
        found.ifPresent(value -> place(node, value));
        return found.isPresent();
    }

    void file(IndexedEntity node) {
        boolean present = node.positioned && !node.deleted;
        if (present) {
            grid.put(node);
        } else {
            grid.remove(node);
        }
        Class<? extends Record> marker = range.eyes();
        if (present
                && (node.owner != IndexedEntity.NO_OWNER || (range.shared() && node.team != IndexedEntity.NO_TEAM))
                && (marker == null || world.has(node.entity(), marker))) {
            eyes.add(node);
            regroup = true;
        } else {
            regroup |= eyes.remove(node);
        }
    }

    void move(ChangeSet changes, InterestIndex index) {
        ChangeLog moves = changes.of(position);
        for (int row = 0; row < moves.size(); row++) {
            IndexedEntity node = index.get(moves.id(row));
            Record after = moves.after(row);
            if (node.positioned && after != null) {
                place(node, after);
                grid.put(node);
            }
        }
        if (regroup) {
            regroup = false;
            byOwner.clear();
            byTeam.clear();
            for (IndexedEntity eye : eyes) {
                byOwner.computeIfAbsent(eye.owner, owner -> new ArrayList<>()).add(eye);
                if (range.shared() && eye.team != IndexedEntity.NO_TEAM) {
                    byTeam.computeIfAbsent(eye.team, team -> new ArrayList<>()).add(eye);
                }
            }
        }
    }

    /** @param shown whether the other rules let the viewer see an eye, which matters only to a kill-cam */
    void scan(Viewpoint viewer, SlotSet found, Predicate<IndexedEntity> shown) {
        Disclosure disclosure = viewer.disclosure;
        for (IndexedEntity eye :
                disclosure == null || disclosure.reveals(Team.class) ? of(viewer) : of(disclosure, shown)) {
            grid.scan(eye, viewer.wasVisible, found);
        }
    }

    boolean reach(Viewpoint viewer, IndexedEntity node) {
        return of(viewer).stream().anyMatch(eye -> grid.inRadius(eye, node));
    }

    private Collection<IndexedEntity> of(Viewpoint viewer) {
        List<IndexedEntity> own = byOwner.getOrDefault(viewer.player.id(), List.of());
        List<IndexedEntity> shared = byTeam.get(viewer.team);
        if (shared == null) {
            return own;
        }
        Set<IndexedEntity> both = new LinkedHashSet<>(shared);
        both.addAll(own);
        return both;
    }

    /** The scene around a scout or a hidden ward is as private as what a teammate sees. */
    private List<IndexedEntity> of(Disclosure disclosure, Predicate<IndexedEntity> shown) {
        List<IndexedEntity> own = byOwner.getOrDefault(disclosure.player().id(), List.of());
        List<IndexedEntity> body =
                own.stream().filter(eye -> eye.id == disclosure.around().id()).toList();
        boolean bodiless = body.isEmpty() && disclosure.around().equals(disclosure.player());
        return bodiless ? own.stream().filter(shown).toList() : body;
    }

    private void place(IndexedEntity node, Record value) {
        node.x = range.x().applyAsDouble(value);
        node.y = range.y().applyAsDouble(value);
    }
}
