package io.tickwire.demo.arena;

import io.tickwire.demo.arena.Parts.Fighter;
import io.tickwire.demo.arena.Parts.Impact;
import io.tickwire.demo.arena.Parts.Position;
import io.tickwire.demo.arena.Parts.Projectile;
import io.tickwire.demo.arena.Parts.Sparks;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Owner;
import io.tickwire.game.World;
import java.time.Duration;
import java.util.Optional;

/** Projectiles fly and find what they hit. The harm is deferred, so who dies does not hang on the order of systems. */
final class Projectiles {
    /** Slow enough that one tick's flight cannot jump over a fighter or a wall. */
    private static final double SPEED = 720;

    private static final int RADIUS = 4;
    private static final Duration FLIGHT = Duration.ofMillis(650);

    private Projectiles() {}

    static void fire(World world, Entity shooter, Position from, float angle, int damage) {
        Owner owner = world.inherited(shooter, Owner.class).orElseThrow();
        world.deferSpawn(owner, from.moved(angle, Movement.RADIUS), new Projectile(angle, damage, world.tick()));
    }

    static void fly(World world) {
        world.query(Projectile.class, Position.class, Owner.class).forEach((projectile, flight, from, owner) -> {
            Position at = from.moved(flight.angle(), SPEED * world.dt());
            world.set(projectile, at);
            Optional<Entity> target = world.query(Fighter.class).entities().stream()
                    .filter(fighter -> world.get(fighter, Position.class).distanceTo(at) <= Movement.RADIUS + RADIUS)
                    .filter(fighter -> Sides.hostile(world, projectile, fighter))
                    .findFirst();
            target.ifPresent(fighter -> world.defer(new Impact(fighter, owner.player(), at, flight.damage())));
            if (target.isPresent()
                    || !world.singleton(Field.class).isFree(at, 0)
                    || world.tick() - flight.firedAt() >= world.ticks(FLIGHT)) {
                world.destroy(projectile);
            }
        });
    }

    static void strike(World world, Impact impact) {
        if (world.exists(impact.target())) {
            world.emitAt(impact.target(), new Sparks(impact.at()));
            world.markActive(impact.attacker());
            Fighters.hurt(world, impact.target(), impact.attacker(), impact.damage());
        }
    }
}
