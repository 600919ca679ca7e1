package com.example.terminal;

import io.tickwire.ecs.Entity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The game as this client knows it. It shares no code with the server: types and fields match by name. */
final class Eights {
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

    record Card(Rank rank, Suit suit) {
        @Override
        public String toString() {
            return (rank + " of " + suit).toLowerCase(Locale.ROOT);
        }
    }

    record Hand(List<Card> cards) {}

    record HandSize(int cards) {}

    record Pile(Card top, Suit suit) {
        boolean takes(Card card) {
            return card.rank() == Rank.EIGHT || card.suit() == suit || card.rank() == top.rank();
        }
    }

    /** The server's has one more field, which is skipped. */
    record Turn(Entity player, long endsAtTick) {}

    record Deal() {}

    record Play(Card card, Optional<Suit> named) {}

    record Draw() {}

    record TimeUp(Entity player) {}

    private Eights() {}
}
