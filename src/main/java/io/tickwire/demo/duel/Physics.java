package io.tickwire.demo.duel;

import io.tickwire.demo.duel.Duel.Body;
import io.tickwire.demo.duel.Duel.Clash;
import io.tickwire.demo.duel.Duel.Dash;
import io.tickwire.demo.duel.Duel.Ring;
import io.tickwire.demo.duel.Duel.Steer;
import io.tickwire.demo.duel.Duel.Wrestler;
import io.tickwire.ecs.Entity;
import io.tickwire.game.World;
import io.tickwire.math.Fixed;
import io.tickwire.math.Vec;
import java.util.List;

/** How wrestlers slide and bounce, and how the bot steers. Speeds are per tick. */
final class Physics {
    private static final Fixed DIAMETER = Fixed.of(56);
    private static final Fixed THRUST = Fixed.of(1, 5);
    private static final Fixed DASH = Fixed.of(8);
    private static final Fixed GLIDE = Fixed.of(96, 100);

    /** Each gets this share of the closing speed. Above 1, a clash adds energy, which makes it worth dodging. */
    private static final Fixed BOUNCE = Fixed.of(11, 10);

    private static final Fixed HARD_HIT = Fixed.of(2);
    private static final Fixed BOT_REACH = Fixed.of(130);
    private static final Fixed BOT_FORESIGHT = Fixed.of(14);
    private static final int RECHARGE_TICKS = 75;

    private Physics() {}

    static void steer(World world) {
        Ring ring = world.singleton(Ring.class);
        if (world.tick() < ring.startsAt()) {
            return;
        }
        world.query(Wrestler.class, Body.class, Dash.class).forEach((entity, wrestler, body, dash) -> {
            Steer steer = ring.decided()
                    ? new Steer(0, 0, false)
                    : wrestler.player()
                            .map(player -> world.get(player, Steer.class))
                            .orElseGet(() -> bot(world, entity, body));
            Vec heading = Vec.of(steer.dx(), steer.dy()).normalized();
            boolean dashes = steer.dash() && world.tick() >= dash.readyAt() && !heading.equals(Vec.ZERO);
            if (dashes) {
                world.set(entity, new Dash(world.tick() + RECHARGE_TICKS));
            }
            Vec velocity =
                    body.velocity().plus(heading.times(dashes ? DASH : THRUST)).times(GLIDE);
            world.set(entity, new Body(body.at().plus(velocity), velocity));
        });
    }

    static void collide(World world) {
        List<Entity> both = world.query(Body.class).entities();
        Body a = world.get(both.get(0), Body.class);
        Body b = world.get(both.get(1), Body.class);
        Vec between = b.at().minus(a.at());
        if (!between.length().isLessThan(DIAMETER)) {
            return;
        }
        Vec normal = between.normalized();
        Vec apart = normal.times(DIAMETER.minus(between.length()).times(Fixed.of(1, 2)));
        Fixed closing = a.velocity().minus(b.velocity()).dot(normal);
        Vec push = closing.isLessThan(Fixed.ZERO) ? Vec.ZERO : normal.times(closing.times(BOUNCE));
        world.set(both.get(0), new Body(a.at().minus(apart), a.velocity().minus(push)));
        world.set(both.get(1), new Body(b.at().plus(apart), b.velocity().plus(push)));
        if (HARD_HIT.isLessThan(closing)) {
            world.emit(new Clash());
        }
    }

    /** Charges at the other, unless its own momentum is about to carry it out. */
    private static Steer bot(World world, Entity self, Body body) {
        List<Entity> both = world.query(Body.class).entities();
        Vec toOther = world.get(both.get(both.get(0).equals(self) ? 1 : 0), Body.class)
                .at()
                .minus(body.at());
        Fixed soon = body.at().plus(body.velocity().times(BOT_FORESIGHT)).length();
        boolean inDanger = world.singleton(Ring.class).radius().minus(DIAMETER).isLessThan(soon);
        Vec way = (inDanger ? Vec.ZERO.minus(body.at()) : toOther).normalized();
        boolean dash = !inDanger
                && toOther.length().isLessThan(BOT_REACH)
                && world.random().nextInt(20) == 0;
        return new Steer(snapped(way.x()), snapped(way.y()), dash);
    }

    private static int snapped(Fixed component) {
        return component.abs().isLessThan(Fixed.of(3, 8)) ? 0 : Integer.signum(component.raw());
    }
}
