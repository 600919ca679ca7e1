package io.tickwire.demo.homestead;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Refusal;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import java.util.HashMap;
import java.util.Map;

/** What a player carries from room to room. A refusal undoes the whole command, so callers take first and check nothing. */
final class Belongings {
    @Replicated(to = Replicated.To.OWNER)
    record Coins(long count) {}

    @Replicated(to = Replicated.To.OWNER)
    record Bag(Map<Crop, Integer> crops) {}

    private Belongings() {}

    /** Anyone who has played before comes in with their own. */
    static void equipNewcomer(World world, Entity player) {
        if (!world.has(player, Coins.class)) {
            world.set(player, new Coins(20));
            world.set(player, new Bag(Map.of(Crop.RADISH, 3, Crop.CARROT, 1)));
        }
    }

    static void addCoins(World world, Entity player, long change) {
        long count = world.get(player, Coins.class).count() + change;
        if (count < 0) {
            throw new Refusal("too-few-coins", "There are not enough coins for that");
        }
        world.set(player, new Coins(count));
    }

    static void addCrops(World world, Entity player, Crop crop, int change) {
        Map<Crop, Integer> crops = new HashMap<>(world.get(player, Bag.class).crops());
        if (crops.merge(crop, change, Math::addExact) < 0) {
            throw new Refusal("too-few-crops", "There is not enough of that crop in the bag");
        }
        crops.remove(crop, 0);
        world.set(player, new Bag(crops));
    }
}
