package io.tickwire.replication;

import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.game.Rules;
import io.tickwire.game.World;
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
    private final InterestIndex census;
    private final DiffWriter differ;
    private final RoomType.Importance importance;
    private final double bytesPerTick;

    /** The ids of the entities that this tick's events are at. */
    private final Set<Long> announced = new HashSet<>();

    ByteBudget(World world, InterestIndex census, DiffWriter differ, Rules.Budget budget, int tickRate) {
        this.world = world;
        this.census = census;
        this.differ = differ;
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
        ViewerState lens = viewer.lens;
        SlotSet picked = new SlotSet();
        List<Waiting> waiting = new ArrayList<>();
        double credit = Math.min(lens.credit, 0) + bytesPerTick;
        // What cannot wait uses up credit but makes no debt, or a stream of it would starve everything else.
        double floor = Math.min(credit, 1);
        for (int slot = affected.next(0); slot >= 0; slot = affected.next(slot + 1)) {
            IndexedEntity node = census.at(slot);
            int cost = differ.cost(viewer, node);
            if (cost == 0
                    || differ.isUrgent(viewer, node)
                    || (!lens.known.get(node.slot) && announced.contains(node.id))) {
                credit = Math.max(floor, credit - take(viewer, node, cost, picked));
            } else {
                ViewerState.Arrears arrears = lens.arrears.get(node);
                waiting.add(new Waiting(node, (arrears == null ? 0 : arrears.weight) + gain(viewer, node), cost));
            }
        }
        waiting.sort(Comparator.comparingDouble(Waiting::weight).reversed());
        // The last one may overdraw, so that a large entity is not stuck; the ticks that follow pay for it.
        int next = 0;
        for (; next < waiting.size() && credit > 0; next++) {
            credit -= take(viewer, waiting.get(next).node, waiting.get(next).cost, picked);
        }
        lens.credit = credit;
        for (Waiting entry : waiting.subList(next, waiting.size())) {
            if (!picked.get(entry.node.slot)) {
                differ.holdBack(lens, entry.node).weight = entry.weight;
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
        IndexedEntity above = viewer.lens.visible.get(node.slot) ? node.parent : null;
        for (; above != null && !viewer.lens.known.get(above.slot) && !picked.get(above.slot); above = above.parent) {
            picked.set(above.slot);
            total += differ.cost(viewer, above);
        }
        return total;
    }

    private double gain(Viewer viewer, IndexedEntity node) {
        double gain = viewer.playsIn(world) ? importance.of(world, viewer.player, node.entity()) : LEAST;
        return gain >= LEAST ? Math.min(gain, MOST) : LEAST;
    }
}
