package com.example.cards;

import java.util.List;
import java.util.stream.Stream;

record Card(Rank rank, Suit suit) {
    enum Rank {
        ACE,
        TWO,
        THREE,
        FOUR,
        FIVE,
        SIX,
        SEVEN,
        EIGHT,
        NINE,
        TEN,
        JACK,
        QUEEN,
        KING
    }

    enum Suit {
        CLUBS,
        DIAMONDS,
        HEARTS,
        SPADES
    }

    static final List<Card> DECK = Stream.of(Suit.values())
            .flatMap(suit -> Stream.of(Rank.values()).map(rank -> new Card(rank, suit)))
            .toList();

    boolean isWild() {
        return rank == Rank.EIGHT;
    }
}
