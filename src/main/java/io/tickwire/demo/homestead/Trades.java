package io.tickwire.demo.homestead;

import io.tickwire.ecs.Entity;
import io.tickwire.game.AnyOwner;
import io.tickwire.game.Player;
import io.tickwire.game.Refusal;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import java.util.Map;
import java.util.Optional;

/**
 * A trade is two offers that name each other. Nothing moves until both are accepted, and then all of it moves in one
 * command, which is saved with both players' data or not at all.
 */
final class Trades {
    record Goods(@PositiveOrZero int coins, Map<Crop, @Positive Integer> crops) {}

    /** On the player who makes it. */
    @Replicated
    record Offer(Entity partner, Goods goods, boolean accepted) {}

    /** Makes the sender's offer, or changes it. */
    record Propose(@AnyOwner Entity partner, @Valid Goods goods) {}

    /** It repeats the partner's offer, so that a change which crosses it on the network is not accepted unseen. */
    record Accept(Goods expected) {}

    /** Withdraws the sender's offer, and declines those made to them. */
    record Cancel() {}

    record Traded(Goods received) {}

    private Trades() {}

    static void propose(World world, Entity player, Propose propose) {
        Entity partner = propose.partner();
        if (partner.equals(player) || !world.has(partner, Player.class)) {
            throw new Refusal("no-partner", "Trade with another player");
        }
        Optional<Offer> mine = world.find(player, Offer.class);
        if (mine.filter(offer -> !offer.partner().equals(partner)).isPresent()) {
            throw new Refusal("busy", "Finish or cancel your other trade first");
        }
        if (mine.filter(Offer::accepted).isPresent()
                || offer(world, partner, player).filter(Offer::accepted).isPresent()) {
            throw new Refusal("accepted", "Offers cannot change once one of you has accepted");
        }
        world.set(player, new Offer(partner, propose.goods(), false));
    }

    static void accept(World world, Entity player, Accept accept) {
        Offer mine = world.find(player, Offer.class).orElseThrow(Trades::noTrade);
        Offer theirs = offer(world, mine.partner(), player).orElseThrow(Trades::noTrade);
        if (!theirs.goods().equals(accept.expected())) {
            throw new Refusal("changed", "The offer has changed; look again");
        }
        if (theirs.accepted()) {
            add(world, player, mine.goods(), -1);
            add(world, mine.partner(), theirs.goods(), -1);
            complete(world, player, theirs.goods());
            complete(world, mine.partner(), mine.goods());
        } else {
            world.set(player, new Offer(mine.partner(), mine.goods(), true));
        }
    }

    static void cancel(World world, Entity player) {
        for (Entity each : world.players()) {
            if (each.equals(player) || offer(world, each, player).isPresent()) {
                world.remove(each, Offer.class);
            }
        }
    }

    private static void complete(World world, Entity player, Goods received) {
        add(world, player, received, 1);
        world.remove(player, Offer.class);
        world.emitTo(player, new Traded(received));
    }

    private static void add(World world, Entity player, Goods goods, int sign) {
        Belongings.addCoins(world, player, (long) sign * goods.coins());
        goods.crops().forEach((crop, count) -> Belongings.addCrops(world, player, crop, sign * count));
    }

    private static Optional<Offer> offer(World world, Entity from, Entity to) {
        return world.find(from, Offer.class).filter(offer -> offer.partner().equals(to));
    }

    private static Refusal noTrade() {
        return new Refusal("no-trade", "Both of you must make an offer first");
    }
}
