package com.example.terminal;

import com.example.terminal.Eights.Card;
import com.example.terminal.Eights.Deal;
import com.example.terminal.Eights.Draw;
import com.example.terminal.Eights.Hand;
import com.example.terminal.Eights.Play;
import com.example.terminal.Eights.Suit;
import io.tickwire.client.ClientRoom;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a typed line into a command. The rules are the server's to check. */
final class Prompt {
    static final String HELP = "Type a card's number (for an eight, also a suit: 2 hearts), draw or quit";
    private static final Pattern PLAY = Pattern.compile("([1-9][0-9]?)(?:\\s+(CLUBS|DIAMONDS|HEARTS|SPADES))?");

    private final ClientRoom room;
    private final PrintStream out;

    Prompt(ClientRoom room, PrintStream out) {
        this.room = room;
        this.out = out;
    }

    void obey(String line) {
        String words = line.strip().toUpperCase(Locale.ROOT);
        switch (words) {
            case "DEAL" -> send(new Deal());
            case "DRAW" -> send(new Draw());
            case "QUIT" -> room.leave();
            default -> play(words).ifPresentOrElse(this::send, () -> out.println(HELP));
        }
    }

    private Optional<Play> play(String words) {
        List<Card> hand =
                room.world().find(room.player(), Hand.class).map(Hand::cards).orElse(List.of());
        Matcher play = PLAY.matcher(words);
        if (!play.matches() || Integer.parseInt(play.group(1)) > hand.size()) {
            return Optional.empty();
        }
        Card card = hand.get(Integer.parseInt(play.group(1)) - 1);
        return Optional.of(new Play(card, Optional.ofNullable(play.group(2)).map(Suit::valueOf)));
    }

    private void send(Record command) {
        room.command(command).exceptionally(failure -> {
            out.println(failure.getCause().getMessage());
            return null;
        });
    }
}
