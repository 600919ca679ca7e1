package io.tickwire.demo.arena;

import io.tickwire.demo.arena.Parts.Position;
import io.tickwire.math.Dice;
import io.tickwire.schema.Replicated;
import java.util.List;

/** The ground and its walls. It is a singleton, so clients draw the very map that the server plays on. */
@Replicated
record Field(int width, int height, int sight, List<Wall> walls) {
    record Wall(int x, int y, int width, int height) {}

    static final Field STANDARD = new Field(
            1600,
            1000,
            Arena.SIGHT,
            List.of(
                    new Wall(740, 440, 120, 120),
                    new Wall(300, 200, 40, 220),
                    new Wall(300, 580, 40, 220),
                    new Wall(1260, 200, 40, 220),
                    new Wall(1260, 580, 40, 220),
                    new Wall(660, 170, 280, 40),
                    new Wall(660, 790, 280, 40),
                    new Wall(500, 470, 60, 60),
                    new Wall(1040, 470, 60, 60)));

    /** Whether a square that reaches this far from its centre is inside the field and touches no wall. */
    boolean isFree(Position at, int reach) {
        for (Wall wall : walls) {
            if (at.x() > wall.x - reach
                    && at.x() < wall.x + wall.width + reach
                    && at.y() > wall.y - reach
                    && at.y() < wall.y + wall.height + reach) {
                return false;
            }
        }
        return at.x() >= reach && at.x() <= width - reach && at.y() >= reach && at.y() <= height - reach;
    }

    boolean isClear(Position from, Position to) {
        for (int along = 0; along < from.distanceTo(to); along += 20) {
            if (!isFree(from.moved(from.angleTo(to), along), 0)) {
                return false;
            }
        }
        return true;
    }

    Position freeSpot(Dice dice) {
        Position spot;
        do {
            spot = new Position(dice.nextInt(width), dice.nextInt(height));
        } while (!isFree(spot, 2 * Movement.RADIUS));
        return spot;
    }
}
