package com.example.cards;

import io.tickwire.ecs.Entity;
import io.tickwire.game.World;
import io.tickwire.schema.Replicated;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Moves cards between the stock and the hands. The annotations alone decide who sees them. */
final class Dealer {
    @Replicated(to = Replicated.To.OWNER)
    record Hand(List<Card> cards) {}

    @Replicated
    record HandSize(int cards) {}

    /** Not replicated, so it never leaves the server. */
    record Stock(List<Card> cards) {}

    private Dealer() {}

    /** Draws at random, so a card that comes back to the stock needs no shuffle. */
    static List<Card> take(World world, int count) {
        List<Card> cards = world.random().shuffled(world.singleton(Stock.class).cards());
        int taken = Math.min(count, cards.size());
        world.setSingleton(new Stock(cards.subList(taken, cards.size())));
        return cards.subList(0, taken);
    }

    static void putBack(World world, List<Card> cards) {
        world.setSingleton(new Stock(concat(world.singleton(Stock.class).cards(), cards)));
    }

    static List<Card> hand(World world, Entity player) {
        return world.find(player, Hand.class).map(Hand::cards).orElse(List.of());
    }

    static void deal(World world, Entity player, int count) {
        setHand(world, player, concat(hand(world, player), take(world, count)));
    }

    static void discard(World world, Entity player, Card card) {
        List<Card> rest = new ArrayList<>(hand(world, player));
        rest.remove(card);
        setHand(world, player, rest);
    }

    private static void setHand(World world, Entity player, List<Card> cards) {
        world.set(player, new Hand(cards));
        world.set(player, new HandSize(cards.size()));
    }

    private static List<Card> concat(List<Card> first, List<Card> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
