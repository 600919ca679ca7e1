package io.tickwire.demo.homestead;

import io.tickwire.ecs.Entity;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import jakarta.validation.constraints.Positive;
import java.util.List;
import java.util.stream.Stream;

/** The stall in the square, which buys and sells any crop at fixed prices. */
final class Market {
    /** A singleton, so that the page needs no copy of the numbers. */
    @Replicated
    record Catalog(List<Listing> listings) {}

    record Listing(Crop crop, int seconds, int yield, int price, int value) {}

    record Buy(Crop crop, @Positive int count) {}

    record Sell(Crop crop, @Positive int count) {}

    private Market() {}

    /** At each join, since a plot may be older than today's prices. */
    static void postCatalog(World world, Entity player) {
        world.setSingleton(new Catalog(Stream.of(Crop.values())
                .map(crop -> new Listing(crop, crop.seconds, crop.yield, crop.price(), crop.value))
                .toList()));
    }

    static void buy(World world, Entity player, Buy buy) {
        Belongings.addCoins(world, player, (long) -buy.count() * buy.crop().price());
        Belongings.addCrops(world, player, buy.crop(), buy.count());
    }

    static void sell(World world, Entity player, Sell sell) {
        Belongings.addCrops(world, player, sell.crop(), -sell.count());
        Belongings.addCoins(world, player, (long) sell.count() * sell.crop().value);
    }
}
