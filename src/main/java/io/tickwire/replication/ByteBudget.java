package io.tickwire.replication;

import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
import io.tickwire.replication.interest.IndexedEntity;
import io.tickwire.replication.interest.InterestIndex;
import io.tickwire.replication.interest.SlotSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks what fits into one viewer's diff. Whatever waits adds its importance to its weight, so nothing starves. */
final class ByteBudget {
    /** The range of importance is bounded, and so is the wait of the least important entity. */
    private static final double LEAST = 1;

    private static final double MOST = 1000;

    private record Waiting(IndexedEntity node, double weight, int cost) {}

    private final World world;
    private final InterestIndex index;
    private final DiffWriter diffs;
    private final RoomType.Importance importance;
    private final double bytesPerTick;

    /** The ids of the entities that this tick's events are at. */
    private final Set<Long> announced = new HashSet<>();

    ByteBudget(World world, InterestIndex index, DiffWriter diffs, Rules.Budget budget, int tickRate) {
        this.world = world;
        this.index = index;
        this.diffs = diffs;
        importance = budget.importance();
        bytesPerTick = (double) budget.bytesPerSecond() / tickRate;
    }

    /** Has an entity enter in this flush, so that an event does not name one that the client has never heard of. */
    void announce(Entity entity) {
        announced.add(entity.id());
    }

    void endFlush() {
        announced.clear();
    }

    SlotSet pick(Viewer viewer, SlotSet affected) {
        SlotSet picked = new SlotSet();
        List<Waiting> waiting = new ArrayList<>();
        double credit = Math.min(viewer.credit, 0) + bytesPerTick;
        // What cannot wait uses up credit but makes no debt, or a stream of it would starve everything else.
        double floor = Math.min(credit, 1);
        for (int slot = affected.next(0); slot >= 0; slot = affected.next(slot + 1)) {
            IndexedEntity node = index.at(slot);
            int cost = diffs.cost(viewer, node);
            if (cost == 0
                    || diffs.isUrgent(viewer, node)
                    || (!viewer.known.get(node.slot) && announced.contains(node.id))) {
                credit = Math.max(floor, credit - take(viewer, node, cost, picked));
            } else {
                Viewer.Deferred deferred = viewer.deferred.get(node);
                waiting.add(new Waiting(node, (deferred == null ? 0 : deferred.weight) + gain(viewer, node), cost));
            }
        }
        waiting.sort(Comparator.comparingDouble(Waiting::weight).reversed());
        // The last one may overdraw, so that a large entity is not stuck; the ticks that follow pay for it.
        int next = 0;
        for (; next < waiting.size() && credit > 0; next++) {
            credit -= take(viewer, waiting.get(next).node, waiting.get(next).cost, picked);
        }
        viewer.credit = credit;
        for (Waiting entry : waiting.subList(next, waiting.size())) {
            if (!picked.get(entry.node.slot)) {
                diffs.holdBack(viewer, entry.node).weight = entry.weight;
            }
        }
        return picked;
    }

    /** Picks a node, with the ancestors that must enter before it, and returns their cost. */
    private int take(Viewer viewer, IndexedEntity node, int cost, SlotSet picked) {
        if (picked.get(node.slot)) {
            return 0;
        }
        picked.set(node.slot);
        int total = cost;
        IndexedEntity above = viewer.viewpoint.visible().get(node.slot) ? node.parent : null;
        for (; above != null && !viewer.known.get(above.slot) && !picked.get(above.slot); above = above.parent) {
            picked.set(above.slot);
            total += diffs.cost(viewer, above);
        }
        return total;
    }

    private double gain(Viewer viewer, IndexedEntity node) {
        double gain =
                viewer.viewpoint.playsIn(world) ? importance.of(world, viewer.viewpoint.player, node.entity()) : LEAST;
        return gain >= LEAST ? Math.min(gain, MOST) : LEAST;
    }
}
