package io.tickwire.replication;

import io.tickwire.ecs.ChangeSet;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies a room's visibility rules: works out which of the census's nodes a viewer may see. */
final class VisibilityEvaluator {
    private final World world;
    private final List<Visibility> rules;
    private final Set<Class<? extends Record>> covered = new LinkedHashSet<>();
    private final @Nullable RadiusInterest eyes;

    /** Seen by all. */
    private final SlotSet open = new SlotSet();

    /** Covered by a rule but not by the radius, under no covered ancestor: asked about for every viewer. */
    private final Set<IndexedEntity> gates = new LinkedHashSet<>();

    private final SlotSet positioned = new SlotSet();

    /** With children or rules, so that being in range is not the whole answer. */
    private final SlotSet involved = new SlotSet();

    private final SlotSet inRange = new SlotSet();
    private final Deque<IndexedEntity> unvisited = new ArrayDeque<>();

    VisibilityEvaluator(World world, List<Visibility> declared) {
        this.world = world;
        rules = declared.stream()
                .filter(rule -> !(rule instanceof Visibility.Radius))
                .toList();
        RadiusInterest found = null;
        for (Visibility rule : declared) {
            covered.add(rule.component());
            if (rule instanceof Visibility.Radius radius) {
                found = new RadiusInterest(world, radius);
                Optional.ofNullable(radius.range().eyes()).ifPresent(covered::add);
            }
        }
        eyes = found;
    }

    /** The components whose presence decides which rules cover an entity. */
    Set<Class<? extends Record>> covered() {
        return covered;
    }

    /** Notes on a node which rules cover it. Its parent must have been classified. */
    void classify(IndexedEntity node) {
        node.rules = rules.isEmpty()
                ? rules
                : rules.stream()
                        .filter(rule -> world.has(node.entity(), rule.component()))
                        .toList();
        node.positioned = eyes != null && node.parent == null && eyes.locate(node);
        node.open = node.rules.isEmpty() && !node.positioned && (node.parent == null || node.parent.open);
    }

    /** Puts a classified node into the sets that it belongs in, and takes it out of the others. */
    void file(IndexedEntity node) {
        open.set(node.slot, node.open && !node.deleted);
        positioned.set(node.slot, node.positioned && !node.deleted);
        if (!node.deleted && !node.open && !node.positioned && (node.parent == null || node.parent.open)) {
            gates.add(node);
        } else {
            gates.remove(node);
        }
        fileChildren(node);
        if (eyes != null) {
            eyes.file(node);
        }
    }

    void fileChildren(IndexedEntity node) {
        involved.set(node.slot, node.children != null || !node.rules.isEmpty());
    }

    void move(ChangeSet changes, InterestIndex census) {
        if (eyes != null) {
            eyes.move(changes, census);
        }
    }

    /** Renews a viewer's set of visible slots. */
    void look(Viewer viewer, InterestIndex census) {
        ViewerState lens = viewer.lens;
        long team = teamOf(viewer.player, census);
        lens.changedTeam = team != lens.team;
        lens.team = team;
        if (viewer.recipient != null) {
            viewer.recipient.lens.team = teamOf(viewer.recipient.player, census);
        }

        SlotSet visible = lens.wasVisible;
        lens.wasVisible = lens.visible;
        lens.visible = visible;
        visible.clear();
        if (eyes != null) {
            if (viewer.isSpectator()) {
                visible.or(positioned);
            } else {
                eyes.scan(viewer, visible, eye -> passes(viewer, eye));
            }
            inRange.clear();
            inRange.orCommon(visible, involved);
            visible.xor(inRange);
            inRange.forEach(slot -> reveal(viewer, census.at(slot)));
        }
        visible.or(open);
        for (IndexedEntity gate : gates) {
            reveal(viewer, gate);
        }
    }

    /** Judges a {@link InterestIndex#sketch sketched} node as the last flush would have. */
    boolean wouldSee(Viewer viewer, IndexedEntity sketched) {
        for (IndexedEntity node = sketched; node != null; node = node.parent) {
            if (node.slot != IndexedEntity.NO_SLOT) {
                return viewer.lens.visible.get(node.slot);
            }
            boolean outOfRange = node.positioned && eyes != null && !viewer.isSpectator() && !eyes.reach(viewer, node);
            if (outOfRange || !passes(viewer, node)) {
                return false;
            }
        }
        return true;
    }

    private void reveal(Viewer viewer, IndexedEntity top) {
        for (IndexedEntity node = top; node != null; node = unvisited.poll()) {
            if (passes(viewer, node)) {
                viewer.lens.visible.set(node.slot);
                if (node.children != null) {
                    unvisited.addAll(node.children);
                }
            }
        }
    }

    private boolean passes(Viewer viewer, IndexedEntity node) {
        for (Visibility rule : node.rules) {
            if (!passes(viewer, node, rule) || isWithheld(viewer, node, rule)) {
                return false;
            }
        }
        return true;
    }

    /** A kill-cam must satisfy a rule for its recipient too, unless the game has named the rule's component. */
    private boolean isWithheld(Viewer viewer, IndexedEntity node, Visibility rule) {
        return viewer.disclosure != null
                && viewer.recipient != null
                && !viewer.disclosure.reveals(rule.component())
                && !passes(viewer.recipient, node, rule);
    }

    private boolean passes(Viewer viewer, IndexedEntity node, Visibility rule) {
        return rule instanceof Visibility.Restricted restricted
                ? Access.of(viewer, node).covers(Access.neededFor(restricted.to))
                : viewer.playsIn(world) && ((Visibility.Custom) rule).rule.sees(world, viewer.player, node.entity());
    }

    private static long teamOf(Entity player, InterestIndex census) {
        IndexedEntity self = census.find(player.id());
        return self == null || self.deleted ? IndexedEntity.NO_TEAM : self.team;
    }
}
