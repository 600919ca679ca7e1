package io.tickwire.replication.interest;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Finds the entities near a point. Only cells that hold something exist, so the world needs no bounds. */
final class SpatialGrid {
    /** Coordinates stand in arrays of their own, so that a scan follows no pointers. */
    static final class Cell {
        private final long key;
        private IndexedEntity[] nodes = new IndexedEntity[4];
        private double[] coordinates = new double[8];
        private int[] slots = new int[4];
        private int size;

        private Cell(long key) {
            this.key = key;
        }
    }

    private final Map<Long, Cell> cells = new HashMap<>();
    private final double enterSquared;
    private final double reach;
    private final double cellSize;

    SpatialGrid(double radius, double margin) {
        enterSquared = radius * radius;
        reach = radius + margin;
        cellSize = reach / 2;
    }

    void put(IndexedEntity node) {
        long key = key(cellOf(node.x), cellOf(node.y));
        Cell cell = node.cell;
        if (cell == null || cell.key != key) {
            remove(node);
            cell = cells.computeIfAbsent(key, Cell::new);
            if (cell.size == cell.nodes.length) {
                cell.nodes = Arrays.copyOf(cell.nodes, cell.size * 2);
                cell.slots = Arrays.copyOf(cell.slots, cell.size * 2);
                cell.coordinates = Arrays.copyOf(cell.coordinates, cell.size * 4);
            }
            node.indexInCell = cell.size++;
            node.cell = cell;
        }
        store(cell, node);
    }

    void remove(IndexedEntity node) {
        Cell cell = node.cell;
        if (cell == null) {
            return;
        }
        node.cell = null;
        IndexedEntity last = cell.nodes[--cell.size];
        last.indexInCell = node.indexInCell;
        store(cell, last);
        if (cell.size == 0) {
            cells.remove(cell.key);
        }
    }

    /** Adds to {@code found} what is within the radius of an eye, or within the margin if it was seen before. */
    void scan(IndexedEntity eye, SlotSet seenBefore, SlotSet found) {
        for (long cx = cellOf(eye.x - reach), lastX = cellOf(eye.x + reach); cx <= lastX; cx++) {
            for (long cy = cellOf(eye.y - reach), lastY = cellOf(eye.y + reach); cy <= lastY; cy++) {
                Cell cell = cells.get(key(cx, cy));
                if (cell != null) {
                    scan(cell, eye.x, eye.y, seenBefore, found);
                }
            }
        }
    }

    boolean inRadius(IndexedEntity eye, IndexedEntity node) {
        return (eye.x - node.x) * (eye.x - node.x) + (eye.y - node.y) * (eye.y - node.y) <= enterSquared;
    }

    /** No branch depends on a distance, since the CPU would guess wrong at every other entity near the edge. */
    private void scan(Cell cell, double x, double y, SlotSet seenBefore, SlotSet found) {
        long enter = rank(enterSquared);
        long leave = rank(reach * reach);
        for (int i = 0; i < cell.size; i++) {
            double dx = cell.coordinates[2 * i] - x;
            double dy = cell.coordinates[2 * i + 1] - y;
            int slot = cell.slots[i];
            long limit = enter + seenBefore.bit(slot) * (leave - enter);
            // The sign bit of the difference says whether it is beyond the limit.
            found.or(slot, ~(limit - rank(dx * dx + dy * dy)) >>> 63);
        }
    }

    /** Rises with a number that is not negative, and is highest for NaN. */
    private static long rank(double number) {
        return Double.doubleToRawLongBits(number) & Long.MAX_VALUE;
    }

    private static void store(Cell cell, IndexedEntity node) {
        cell.nodes[node.indexInCell] = node;
        cell.slots[node.indexInCell] = node.slot;
        cell.coordinates[2 * node.indexInCell] = node.x;
        cell.coordinates[2 * node.indexInCell + 1] = node.y;
    }

    /** The cast saturates, which keeps a scan around a wild coordinate to a few cells. */
    private int cellOf(double coordinate) {
        return (int) Math.floor(coordinate / cellSize);
    }

    /** Multiplied by an odd number, so that a Long's hash does not send each diagonal to one bucket. */
    private static long key(long cx, long cy) {
        return (cx << 32 | (cy & 0xffffffffL)) * 0x9E3779B97F4A7C15L;
    }
}
