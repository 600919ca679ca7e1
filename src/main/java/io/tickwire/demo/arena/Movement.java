package io.tickwire.demo.arena;

import io.tickwire.demo.arena.Parts.Move;
import io.tickwire.demo.arena.Parts.Position;

/** How a fighter walks, as a pure function. */
final class Movement {
    static final int RADIUS = 16;

    private static final double SPEED = 240;

    private Movement() {}

    /** Each axis is tried by itself, so a fighter slides along a wall. */
    static Position step(Position from, Move move, Field field, double dt) {
        double stride = SPEED * dt / (move.dx() != 0 && move.dy() != 0 ? Math.sqrt(2) : 1);
        Position across = new Position((float) (from.x() + move.dx() * stride), from.y());
        Position at = field.isFree(across, RADIUS) ? across : from;
        Position down = new Position(at.x(), (float) (at.y() + move.dy() * stride));
        return field.isFree(down, RADIUS) ? down : at;
    }
}
