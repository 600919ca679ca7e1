package com.example.cards;

import com.example.cards.CrazyEights.Draw;
import com.example.cards.CrazyEights.Pile;
import com.example.cards.CrazyEights.Play;
import com.example.cards.CrazyEights.Turn;
import com.example.cards.Dealer.Hand;
import io.tickwire.client.ClientRoom;
import io.tickwire.ecs.Entity;
import java.util.Optional;

/** Plays the first card that fits, knowing only what its client knows. */
final class Strategy {
    private Strategy() {}

    static boolean hasTurn(ClientRoom room) {
        return room.world().find(Entity.WORLD, Turn.class).map(Turn::player).equals(Optional.of(room.player()));
    }

    static Record move(ClientRoom room) {
        return room.world().get(room.player(), Hand.class).cards().stream()
                .filter(room.world().singleton(Pile.class)::takes)
                .findFirst()
                .<Record>map(card -> new Play(card, card.isWild() ? Optional.of(card.suit()) : Optional.empty()))
                .orElse(new Draw());
    }
}
