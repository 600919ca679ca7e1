package io.tickwire.demo.homestead;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Identity;
import io.tickwire.game.World;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Replicated;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;

/** Players as others see them, and how they get about. */
final class Farmers {
    private static final int GROUND = 600;
    private static final double SPEED = 220;

    /** The player's id, which is the key of their plot. */
    @Replicated
    record Farmer(String id) {}

    @Replicated
    record Position(
            @Precision(0.25) float x, @Precision(0.25) float y) {}

    /** The input: a place to walk to. */
    record Walk(
            boolean going,
            @Min(0) @Max(GROUND) int x,
            @Min(0) @Max(GROUND) int y) {}

    record Visit(@Size(min = 1, max = 128) String ownerId) {}

    record GoToSquare() {}

    /** The event for a player who could not go where they asked to, with the refusal's code. */
    record TurnedAway(String code) {}

    private Farmers() {}

    static void arrive(World world, Entity player) {
        world.set(player, new Farmer(world.get(player, Identity.class).id()));
        world.set(
                player,
                new Position(
                        260 + world.random().nextInt(140), 565 + world.random().nextInt(25)));
    }

    static void walk(World world) {
        world.query(Position.class, Walk.class).forEach((player, at, walk) -> {
            float dx = walk.x() - at.x();
            float dy = walk.y() - at.y();
            double distance = Math.hypot(dx, dy);
            if (walk.going() && distance >= 1) {
                float part = (float) Math.min(1, SPEED * world.dt() / distance);
                world.set(player, new Position(at.x() + dx * part, at.y() + dy * part));
            }
        });
    }
}
