package io.tickwire.demo.arena;

import io.tickwire.demo.arena.Parts.Charge;
import io.tickwire.demo.arena.Parts.Deploy;
import io.tickwire.demo.arena.Parts.Expire;
import io.tickwire.demo.arena.Parts.Facing;
import io.tickwire.demo.arena.Parts.Gun;
import io.tickwire.demo.arena.Parts.Pet;
import io.tickwire.demo.arena.Parts.Position;
import io.tickwire.demo.arena.Parts.Turret;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Refusal;
import io.tickwire.game.World;
import java.time.Duration;

/** A turret hovers by its fighter for a while and shoots by itself. */
final class Turrets {
    private static final int RANGE = 300;
    private static final Duration RELOAD = Duration.ofMillis(500);
    private static final Duration LIFETIME = Duration.ofSeconds(10);
    private static final Duration RECHARGE = Duration.ofSeconds(15);

    private Turrets() {}

    static void deploy(World world, Entity player, Deploy command) {
        Entity fighter = Fighters.of(world, player).orElseThrow(() -> new Refusal("dead", "Wait until you respawn"));
        if (world.tick() < world.get(player, Charge.class).readyAt()) {
            throw new Refusal("recharging", "The turret is still recharging");
        }
        Entity turret = world.spawn(new Turret(-15, -15), new Pet(fighter), new Facing(0), new Gun(0, 0));
        world.attach(turret, fighter);
        world.after(LIFETIME, new Expire(turret));
        world.set(player, new Charge(world.tick() + world.ticks(RECHARGE)));
    }

    static void shoot(World world) {
        world.query(Turret.class, Gun.class).forEach((turret, offset, gun) -> {
            Position base = world.inherited(turret, Position.class).orElseThrow();
            Position at = new Position(base.x() + offset.dx(), base.y() + offset.dy());
            Sides.nearestEnemy(world, turret, at, RANGE).ifPresent(enemy -> {
                world.set(turret, new Facing(at.angleTo(enemy)));
                if (world.tick() >= gun.readyAt()) {
                    world.set(turret, new Gun(world.tick(), world.tick() + world.ticks(RELOAD)));
                    Projectiles.fire(world, turret, at, at.angleTo(enemy));
                }
            });
        });
    }
}
