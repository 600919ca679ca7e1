package io.tickwire.replication;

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

    private record Waiting(Node node, double weight, int cost) {}

    private final World world;
    private final Differ differ;
    private final RoomType.Importance importance;
    private final int bytesPerTick;

    ByteBudget(World world, Differ differ, Rules.Budget budget, int tickRate) {
        this.world = world;
        this.differ = differ;
        importance = budget.importance();
        bytesPerTick = budget.bytesPerSecond() / tickRate;
    }

    List<Node> pick(Viewer viewer, List<Node> affected) {
        Set<Node> picked = new HashSet<>();
        List<Waiting> waiting = new ArrayList<>();
        int left = bytesPerTick;
        for (Node node : affected) {
            int cost = differ.cost(viewer, node);
            if (cost == 0 || differ.isUrgent(viewer, node)) {
                left -= take(viewer, node, cost, picked);
            } else {
                Lens.Arrears arrears = viewer.lens.arrears.get(node);
                waiting.add(new Waiting(node, (arrears == null ? 0 : arrears.weight) + gain(viewer, node), cost));
            }
        }
        waiting.sort(Comparator.comparingDouble(Waiting::weight).reversed());
        // The heaviest always goes, so that an entity larger than the whole budget is not stuck.
        int next = 0;
        for (; next < waiting.size() && (next == 0 || waiting.get(next).cost <= left); next++) {
            left -= take(viewer, waiting.get(next).node, waiting.get(next).cost, picked);
        }
        for (Waiting entry : waiting.subList(next, waiting.size())) {
            if (!picked.contains(entry.node)) {
                differ.holdBack(viewer.lens, entry.node).weight = entry.weight;
            }
        }
        return new ArrayList<>(picked);
    }

    /** Picks a node, with the ancestors that must enter before it, and returns their cost. */
    private int take(Viewer viewer, Node node, int cost, Set<Node> picked) {
        if (!picked.add(node)) {
            return 0;
        }
        int total = cost;
        Node above = viewer.lens.visible.get(node.slot) ? node.parent : null;
        for (; above != null && !viewer.lens.known.get(above.slot) && picked.add(above); above = above.parent) {
            total += differ.cost(viewer, above);
        }
        return total;
    }

    private double gain(Viewer viewer, Node node) {
        double gain = viewer.isSpectator() ? LEAST : importance.of(world, viewer.player, node.entity());
        return gain >= LEAST ? Math.min(gain, MOST) : LEAST;
    }
}
