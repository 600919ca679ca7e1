package io.tickwire.demo.arena;

import io.tickwire.demo.arena.Parts.Gun;
import io.tickwire.demo.arena.Parts.Move;
import io.tickwire.demo.arena.Parts.Position;
import io.tickwire.demo.arena.Parts.Projectile;
import io.tickwire.game.Shared;

/**
 * How things move and fire, as pure functions that the page runs too. They work on positions as those are replicated, in
 * sixteenths, so a client that starts from what it was sent computes exactly what the server does.
 */
final class Movement {
    static final int RADIUS = 16;

    private static final double SPEED = 240;

    /** Slow enough that one tick's flight cannot jump over a fighter or a wall. */
    private static final double PROJECTILE_SPEED = 720;

    private static final double RELOAD_SECONDS = 0.2;
    private static final double FLIGHT_SECONDS = 0.65;

    private Movement() {}

    /** Each axis is tried by itself, so a fighter slides along a wall. */
    @Shared
    static Position step(Position from, Move move, Field field, double dt) {
        double stride = SPEED * dt / (move.dx() != 0 && move.dy() != 0 ? Math.sqrt(2) : 1);
        Position start = rounded(from.x(), from.y());
        Position across = rounded(start.x() + move.dx() * stride, start.y());
        Position at = field.isFree(across, RADIUS) ? across : start;
        Position down = rounded(at.x(), at.y() + move.dy() * stride);
        return field.isFree(down, RADIUS) ? down : at;
    }

    /** Where a projectile is after {@code dt} seconds. */
    @Shared
    static Position fly(Position from, float angle, double dt) {
        return ahead(from, angle, PROJECTILE_SPEED * dt);
    }

    /** Where a shot starts. */
    @Shared
    static Position muzzle(Position from, float angle) {
        return ahead(from, angle, RADIUS);
    }

    /** The gun after a tick. If it has fired, {@code firedAt} says so. */
    @Shared
    static Gun trigger(Gun gun, Move move, long tick, double dt) {
        return move.fire() && tick >= gun.readyAt() ? new Gun(tick, tick + Math.round(RELOAD_SECONDS / dt)) : gun;
    }

    /** Whether a projectile has met a wall or flown its distance. */
    @Shared
    static boolean isSpent(Projectile flight, Position at, Field field, long tick, double dt) {
        return !field.isFree(at, 0) || (double) (tick - flight.firedAt()) * dt >= FLIGHT_SECONDS;
    }

    private static Position ahead(Position from, double angle, double distance) {
        Position start = rounded(from.x(), from.y());
        return rounded(start.x() + Math.cos(angle) * distance, start.y() + Math.sin(angle) * distance);
    }

    private static Position rounded(double x, double y) {
        return new Position((float) (Math.floor(x * 16 + 0.5) / 16), (float) (Math.floor(y * 16 + 0.5) / 16));
    }
}
