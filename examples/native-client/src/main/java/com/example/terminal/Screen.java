package com.example.terminal;

import com.example.terminal.Eights.Card;
import com.example.terminal.Eights.Hand;
import com.example.terminal.Eights.HandSize;
import com.example.terminal.Eights.Pile;
import com.example.terminal.Eights.TimeUp;
import com.example.terminal.Eights.Turn;
import io.tickwire.client.ClientRoom;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Connection;
import io.tickwire.game.Player;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** Prints the table whenever it has changed. */
final class Screen {
    private final ClientRoom room;
    private final EntityView world;
    private final PrintStream out;
    private long shownRevision = -1;

    Screen(ClientRoom room, PrintStream out) {
        this.room = room;
        this.world = room.world();
        this.out = out;
        room.match().invite().ifPresent(code -> out.println("Invite code: " + code));
        room.onEvent(TimeUp.class, (at, timeUp) -> out.println(name(timeUp.player()) + " ran out of time and draws"));
        room.onClose(reason -> out.println("Game over: " + printable(reason.message())));
        room.onState(state -> {
            if (state == ClientRoom.State.RECONNECTING) {
                out.println("Connection lost; trying again");
            }
        });
    }

    void refresh() {
        if (room.state() != ClientRoom.State.LIVE || room.revision() == shownRevision) {
            return;
        }
        shownRevision = room.revision();
        out.println();
        world.query(Connection.class).forEach((player, connection) -> {
            String cards = world.find(player, HandSize.class)
                    .map(size -> " holds " + size.cards())
                    .orElse(" is here");
            out.println(name(player) + cards + (connection.connected() ? "" : " (away)"));
        });
        if (world.has(Entity.WORLD, Turn.class)) {
            showTurn(world.singleton(Turn.class), world.singleton(Pile.class));
        } else if (!world.has(Entity.WORLD, Pile.class)) {
            out.println("When everyone is here, the first player types: deal");
        }
    }

    private void showTurn(Turn turn, Pile pile) {
        out.println("Pile: " + pile.top() + "; follow " + pile.suit().name().toLowerCase(Locale.ROOT));
        List<Card> hand = world.get(room.player(), Hand.class).cards();
        for (int i = 0; i < hand.size(); i++) {
            out.printf("%s %2d  %s%n", pile.takes(hand.get(i)) ? "*" : " ", i + 1, hand.get(i));
        }
        if (turn.player().equals(room.player())) {
            out.printf("Your turn, %d s. %s%n", (turn.endsAtTick() - room.tick()) / room.tickRate(), Prompt.HELP);
        } else {
            out.println("Waiting for " + name(turn.player()));
        }
    }

    private String name(Entity player) {
        return printable(world.find(player, Player.class).map(Player::name).orElse("Someone"));
    }

    /** Players choose their names, which must not steer anyone's terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{C}", "?");
    }
}
