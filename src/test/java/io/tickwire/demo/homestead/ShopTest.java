package io.tickwire.demo.homestead;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.demo.homestead.Belongings.Coins;
import io.tickwire.demo.homestead.Homestead.Grant;
import io.tickwire.demo.homestead.Homestead.Harvested;
import io.tickwire.demo.homestead.Plots.Bed;
import io.tickwire.demo.homestead.Plots.Harvest;
import io.tickwire.demo.homestead.Plots.Sow;
import io.tickwire.ecs.Entity;
import io.tickwire.server.Players;
import io.tickwire.server.Published;
import io.tickwire.server.Receipt;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.springframework.context.event.EventListener;

/** The application's side of the game, as the manual shows it. */
class ShopTest {
    static class Shop {
        final Players players;
        final Map<String, Harvested> harvests = new ConcurrentHashMap<>();

        Shop(Players players) {
            this.players = players;
        }

        /** The payment provider may call this several times for one order. */
        Receipt paid(String orderId, String playerId, int coins) {
            return players.send(playerId, new Grant(coins), orderId);
        }

        @EventListener
        void count(Published<Harvested> harvest) {
            harvests.putIfAbsent(harvest.id(), harvest.value());
        }
    }

    private final TestServer server = TestServer.of(Homestead.square(), Homestead.plot());
    private final Shop shop = new Shop(server.players());

    @Test
    void anOrderThatIsReportedTwiceWhileThePlayerIsAwayIsGrantedOnce() {
        shop.paid("order-1", "ann", 500);
        Receipt again = shop.paid("order-1", "ann", 500);

        server.player("ann").join("square");
        server.advanceUntil(again.applied()::isDone);

        assertThat(server.players().data("ann", Coins.class)).contains(new Coins(520));
    }

    @Test
    void aHarvestIsCounted() {
        TestPlayer ann = server.player("ann").join(Homestead.plotOf("ann"));
        Entity bed = ann.world().query(Bed.class).entities().get(0);
        ann.command(new Sow(bed, Crop.RADISH));
        server.advance(Duration.ofSeconds(Crop.RADISH.seconds + 1));
        ann.command(new Harvest(bed));
        server.advance(Duration.ofSeconds(1));

        server.published(Harvested.class).forEach(shop::count);

        assertThat(shop.harvests.values()).containsExactly(new Harvested("ann", Crop.RADISH, Crop.RADISH.yield));
    }
}
