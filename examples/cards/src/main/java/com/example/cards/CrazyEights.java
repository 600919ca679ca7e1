package com.example.cards;

import com.example.cards.Card.Suit;
import com.example.cards.Dealer.Hand;
import com.example.cards.Dealer.HandSize;
import com.example.cards.Dealer.Stock;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Player;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.game.Timer;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Follow the suit or the rank, or play an eight and name a suit, or draw. The first empty hand wins. */
final class CrazyEights {
    static final int HAND_SIZE = 5;
    static final Duration TURN_TIME = Duration.ofSeconds(30);
    static final Duration RECONNECT_WINDOW = Duration.ofMinutes(2);

    /** The suit to follow is the top card's, unless an eight has named another. */
    @Replicated
    record Pile(Card top, Suit suit) {
        boolean takes(Card card) {
            return card.isWild() || card.suit() == suit || card.rank() == top.rank();
        }
    }

    /** There from the deal until someone wins. */
    @Replicated
    record Turn(Entity player, long endsAtTick, Timer timer) {}

    record Deal() {}

    record Play(Card card, Optional<Suit> named) {}

    record Draw() {}

    /** The turn timer's effect, and the event that tells the table of it. */
    record TimeUp(Entity player) {}

    private CrazyEights() {}

    static RoomType roomType() {
        return RoomType.named("eights")
                .tickRate(10)
                .maxPlayers(5)
                .reconnectWindow(RECONNECT_WINDOW)
                .components(Hand.class, HandSize.class, Stock.class, Pile.class, Turn.class)
                .events(TimeUp.class)
                .command(Deal.class, CrazyEights::deal)
                .command(Play.class, CrazyEights::play)
                .command(Draw.class, CrazyEights::draw)
                .effect(TimeUp.class, CrazyEights::timeUp)
                // A lock still lets in whoever had reserved a seat before it.
                .admit((world, identity) -> requireNotDealt(world))
                .onLeave(CrazyEights::leave)
                .build();
    }

    private static void deal(World world, Entity player, Deal deal) {
        List<Entity> players = world.players();
        requireNotDealt(world);
        require(player.equals(players.get(0)), "not-the-host", "The first player at the table deals");
        require(players.size() > 1, "too-few-players", "Wait for another player");
        world.lock();
        world.setSingleton(new Stock(Card.DECK));
        players.forEach(each -> Dealer.deal(world, each, HAND_SIZE));
        Card top = Dealer.take(world, 1).get(0);
        world.setSingleton(new Pile(top, top.suit()));
        passTurn(world, player);
    }

    private static void play(World world, Entity player, Play play) {
        require(hasTurn(world, player), "not-your-turn", "It is not your turn");
        Card card = play.card();
        Pile pile = world.singleton(Pile.class);
        require(Dealer.hand(world, player).contains(card), "not-your-card", "You do not hold that card");
        require(pile.takes(card), "does-not-follow", "Follow the suit or the rank, or play an eight");
        require(card.isWild() == play.named().isPresent(), "wrong-naming", "Name a suit with an eight, and only then");
        Dealer.discard(world, player, card);
        Dealer.putBack(world, List.of(pile.top()));
        world.setSingleton(new Pile(card, play.named().orElse(card.suit())));
        if (Dealer.hand(world, player).isEmpty()) {
            win(world, player);
        } else {
            passTurn(world, player);
        }
    }

    private static void draw(World world, Entity player, Draw draw) {
        require(hasTurn(world, player), "not-your-turn", "It is not your turn");
        Dealer.deal(world, player, 1);
        passTurn(world, player);
    }

    private static void timeUp(World world, TimeUp timeUp) {
        world.emit(timeUp);
        draw(world, timeUp.player(), new Draw());
    }

    private static void leave(World world, Entity player, Reason reason) {
        if (!world.has(Entity.WORLD, Turn.class)) {
            return;
        }
        Dealer.putBack(world, Dealer.hand(world, player));
        if (world.players().size() == 2) {
            win(world, after(world, player));
        } else if (hasTurn(world, player)) {
            passTurn(world, player);
        }
    }

    private static void passTurn(World world, Entity from) {
        endTurn(world);
        Entity next = after(world, from);
        Timer timer = world.after(TURN_TIME, new TimeUp(next));
        world.setSingleton(new Turn(next, world.tick() + world.ticks(TURN_TIME), timer));
    }

    private static void win(World world, Entity player) {
        endTurn(world);
        world.close(world.get(player, Player.class).name() + " wins");
    }

    private static void endTurn(World world) {
        world.find(Entity.WORLD, Turn.class).ifPresent(turn -> world.cancel(turn.timer()));
        world.remove(Entity.WORLD, Turn.class);
    }

    private static Entity after(World world, Entity player) {
        List<Entity> players = world.players();
        return players.get((players.indexOf(player) + 1) % players.size());
    }

    private static boolean hasTurn(World world, Entity player) {
        return world.find(Entity.WORLD, Turn.class).map(Turn::player).equals(Optional.of(player));
    }

    private static void requireNotDealt(World world) {
        require(!world.has(Entity.WORLD, Pile.class), "already-dealt", "The game has begun");
    }

    private static void require(boolean allowed, String code, String message) {
        if (!allowed) {
            throw new Refusal(code, message);
        }
    }
}
