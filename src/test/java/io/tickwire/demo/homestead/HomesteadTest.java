package io.tickwire.demo.homestead;

import static io.tickwire.demo.homestead.Crop.CARROT;
import static io.tickwire.demo.homestead.Crop.PUMPKIN;
import static io.tickwire.demo.homestead.Crop.RADISH;
import static io.tickwire.demo.homestead.Homestead.plotOf;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tickwire.demo.homestead.Belongings.Bag;
import io.tickwire.demo.homestead.Belongings.Coins;
import io.tickwire.demo.homestead.Farmers.GoToSquare;
import io.tickwire.demo.homestead.Farmers.Position;
import io.tickwire.demo.homestead.Farmers.TurnedAway;
import io.tickwire.demo.homestead.Farmers.Visit;
import io.tickwire.demo.homestead.Farmers.Walk;
import io.tickwire.demo.homestead.Homestead.Grant;
import io.tickwire.demo.homestead.Homestead.Harvested;
import io.tickwire.demo.homestead.Market.Buy;
import io.tickwire.demo.homestead.Market.Sell;
import io.tickwire.demo.homestead.Plots.Bed;
import io.tickwire.demo.homestead.Plots.Deed;
import io.tickwire.demo.homestead.Plots.Harvest;
import io.tickwire.demo.homestead.Plots.Sow;
import io.tickwire.demo.homestead.Trades.Accept;
import io.tickwire.demo.homestead.Trades.Cancel;
import io.tickwire.demo.homestead.Trades.Goods;
import io.tickwire.demo.homestead.Trades.Offer;
import io.tickwire.demo.homestead.Trades.Propose;
import io.tickwire.demo.homestead.Trades.Traded;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomState;
import io.tickwire.server.Published;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HomesteadTest {
    private static final Goods TWO_RADISHES = new Goods(0, Map.of(RADISH, 2));
    private static final Goods FIVE_COINS = new Goods(5, Map.of());

    private final TestServer server = TestServer.of(Homestead.square(), Homestead.plot());
    private final TestPlayer ann = server.player("ann").join("square");
    private final TestPlayer bob = server.player("bob").join("square");

    @Test
    void aPumpkinRipensWhileThePlotSleepsAndTheApplicationHearsOfTheHarvest() {
        server.players().send("ann", new Grant(100), "purchase-1");
        server.advance(ofSeconds(1));
        ann.command(new Buy(PUMPKIN, 1));
        ann.join(plotOf("ann"));
        Entity bed = firstBed(ann);
        ann.command(new Sow(bed, PUMPKIN));
        ann.client().leave();
        server.advanceUntil(() -> ann.room().state() == RoomState.SLEEPING);

        server.restart();
        server.setNow(server.now().plus(ofHours(8)));
        ann.join(plotOf("ann")).command(new Harvest(bed));
        server.advance(ofSeconds(1));

        assertThat(bag(ann)).containsEntry(PUMPKIN, 6);
        assertThat(server.published(Harvested.class))
                .extracting(Published::value)
                .containsExactly(new Harvested("ann", PUMPKIN, 6));
    }

    @Test
    void aBedTakesOneCropFromTheBagAndIsHarvestedOnceWhenRipe() {
        Entity bed = firstBed(ann.join(plotOf("ann")));
        assertThat(refusal(ann, new Sow(bed, PUMPKIN))).isEqualTo("too-few-crops");
        assertThat(refusal(ann, new Sow(ann.entity(), RADISH))).isEqualTo("no-empty-bed");
        ann.command(new Sow(bed, RADISH));
        assertThat(refusal(ann, new Sow(bed, CARROT))).isEqualTo("no-empty-bed");
        server.advance(ofSeconds(9));
        assertThat(refusal(ann, new Harvest(bed))).isEqualTo("not-ripe");

        server.advance(ofSeconds(1));
        ann.command(new Harvest(bed));

        assertThat(refusal(ann, new Harvest(bed))).isEqualTo("not-ripe");
        assertThat(bag(ann)).isEqualTo(Map.of(RADISH, 4, CARROT, 1));
    }

    @Test
    void aVisitorMayLookButNeitherSowNorHarvest() {
        Entity bed = firstBed(ann.join(plotOf("ann")));
        ann.command(new Sow(bed, RADISH));
        server.advance(ofSeconds(10));
        bob.join(plotOf("ann"));

        assertThat(bob.world().singleton(Deed.class)).isEqualTo(new Deed("ann", "ann"));
        assertThat(refusal(bob, new Harvest(bed))).isEqualTo("not-yours");
        assertThat(refusal(bob, new Sow(bed, RADISH))).isEqualTo("not-yours");
    }

    @Test
    void aFarmerCarriesTheirThingsHomeAndBack() {
        ann.command(new Buy(CARROT, 1));
        ann.command(new Visit("ann"));
        server.advance(ofSeconds(1));
        ann.command(new Sow(firstBed(ann), RADISH));
        ann.command(new GoToSquare());
        server.advance(ofSeconds(1));

        assertThat(ann.room().id()).isEqualTo(bob.room().id());
        assertThat(coins(ann)).isEqualTo(14);
        assertThat(bag(ann)).isEqualTo(Map.of(RADISH, 2, CARROT, 2));
    }

    @Test
    void nobodyVisitsAPlotBeforeItsOwnerHasMadeIt() {
        bob.command(new Visit("ann"));
        server.advance(ofSeconds(1));

        assertThat(bob.events(TurnedAway.class)).hasSize(1);
        assertThat(bob.isInRoom()).isTrue();
    }

    @Test
    void aFarmerWalksToWhereTheyPointAndOthersSeeIt() {
        ann.input(new Walk(true, 100, 200));
        server.advance(ofSeconds(3));

        Position seen = bob.world().get(ann.entity(), Position.class);
        assertThat(Math.hypot(seen.x() - 100, seen.y() - 200)).isLessThan(2);
    }

    @Test
    void theMarketGivesNoCreditAndBuysOnlyWhatIsInTheBag() {
        ann.command(new Buy(CARROT, 2));
        ann.command(new Sell(RADISH, 3));

        assertThat(refusal(ann, new Buy(PUMPKIN, Integer.MAX_VALUE))).isEqualTo("too-few-coins");
        assertThat(refusal(ann, new Sell(RADISH, 1))).isEqualTo("too-few-crops");
        assertThat(refusal(ann, new Sell(PUMPKIN, -1))).isEqualTo("invalid");
        assertThat(coins(ann)).isEqualTo(20 - 12 + 6);
        assertThat(bag(ann)).isEqualTo(Map.of(CARROT, 3));
    }

    @Test
    void aTradeHappensOnceBothAcceptAndOutlivesACrash() {
        offerRadishesForCoins();
        ann.command(new Accept(FIVE_COINS));
        assertThat(coins(ann)).isEqualTo(20);

        bob.command(new Accept(TWO_RADISHES));
        assertThat(bob.events(Traded.class)).containsExactly(new Traded(TWO_RADISHES));
        server.crash();

        assertThat(server.players().data("ann", Coins.class)).contains(new Coins(25));
        assertThat(server.players().data("bob", Coins.class)).contains(new Coins(15));
        assertThat(server.players().data("ann", Bag.class)).contains(new Bag(Map.of(RADISH, 1, CARROT, 1)));
        assertThat(server.players().data("bob", Bag.class)).contains(new Bag(Map.of(RADISH, 5, CARROT, 1)));
    }

    @Test
    void neitherOfferCanChangeOnceOneIsAccepted() {
        offerRadishesForCoins();
        ann.command(new Accept(FIVE_COINS));

        assertThat(refusal(bob, new Propose(ann.entity(), new Goods(1, Map.of()))))
                .isEqualTo("accepted");
        assertThat(refusal(ann, new Propose(bob.entity(), new Goods(1, Map.of()))))
                .isEqualTo("accepted");

        bob.command(new Cancel());
        bob.command(new Propose(ann.entity(), new Goods(1, Map.of())));
        assertThat(refusal(bob, new Accept(TWO_RADISHES))).isEqualTo("no-trade");
    }

    @Test
    void anOfferThatChangedOnTheWayIsNotAccepted() {
        offerRadishesForCoins();
        bob.command(new Propose(ann.entity(), new Goods(1, Map.of())));

        assertThat(refusal(ann, new Accept(FIVE_COINS))).isEqualTo("changed");
    }

    @Test
    void nothingMovesIfEitherHasSoldWhatTheyOffered() {
        offerRadishesForCoins();
        ann.command(new Accept(FIVE_COINS));
        ann.command(new Sell(RADISH, 2));

        assertThat(refusal(bob, new Accept(TWO_RADISHES))).isEqualTo("too-few-crops");
        assertThat(coins(bob)).isEqualTo(20);
    }

    @Test
    void anOfferIsOfSomethingToOneOtherPlayerAndEndsWhenTheyLeave() {
        assertThat(refusal(ann, new Propose(ann.entity(), FIVE_COINS))).isEqualTo("no-partner");
        assertThat(refusal(ann, new Propose(bob.entity(), new Goods(-5, Map.of()))))
                .isEqualTo("invalid");
        assertThat(refusal(ann, new Propose(bob.entity(), new Goods(0, Map.of(RADISH, -1)))))
                .isEqualTo("invalid");
        offerRadishesForCoins();
        Entity cy = server.player("cy").join("square").entity();
        assertThat(refusal(ann, new Propose(cy, FIVE_COINS))).isEqualTo("busy");

        bob.command(new Visit("bob"));
        server.advance(ofSeconds(1));

        assertThat(ann.world().has(ann.entity(), Offer.class)).isFalse();
    }

    private void offerRadishesForCoins() {
        ann.command(new Propose(bob.entity(), TWO_RADISHES));
        bob.command(new Propose(ann.entity(), FIVE_COINS));
    }

    private static Entity firstBed(TestPlayer player) {
        return player.world().query(Bed.class).first().orElseThrow();
    }

    private static long coins(TestPlayer player) {
        return player.world().get(player.entity(), Coins.class).count();
    }

    private static Map<Crop, Integer> bag(TestPlayer player) {
        return player.world().get(player.entity(), Bag.class).crops();
    }

    private static String refusal(TestPlayer player, Record command) {
        return catchThrowableOfType(Refusal.class, () -> player.command(command))
                .code();
    }
}
