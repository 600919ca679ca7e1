package com.example.terminal;

import com.example.terminal.Eights.Hand;
import com.example.terminal.Eights.HandSize;
import com.example.terminal.Eights.Pile;
import com.example.terminal.Eights.Turn;
import io.tickwire.client.ClientRoom;
import io.tickwire.client.TickwireClient;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.MatchRequest;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Joins a table and runs the loop. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        if (args.length < 2 || args.length > 3) {
            System.err.println("Usage: java -jar native-client.jar SERVER NAME [INVITE]");
            System.exit(2);
        }
        MatchRequest request = args.length == 3 ? MatchRequest.invite(args[2]) : MatchRequest.newPrivate("eights");
        try {
            play(join(args[0], args[1], request));
        } catch (Refusal | IllegalArgumentException failure) {
            System.err.println(failure.getMessage());
            System.exit(1);
        }
    }

    private static ClientRoom join(String server, String name, MatchRequest request) {
        Path login = Path.of(
                System.getProperty("user.home"),
                ".crazy-eights",
                URLEncoder.encode(name, StandardCharsets.UTF_8) + ".login");
        TickwireClient client = TickwireClient.builder(server)
                .components(Hand.class, HandSize.class, Pile.class, Turn.class)
                .remember(login)
                .build();
        client.loginAsGuest(name);
        return client.resume().orElseGet(() -> client.join(request));
    }

    private static void play(ClientRoom room) throws InterruptedException {
        Screen screen = new Screen(room, System.out);
        Prompt prompt = new Prompt(room, System.out);
        BlockingQueue<String> typed = readLines();
        while (room.state() != ClientRoom.State.CLOSED) {
            room.poll();
            screen.refresh();
            String line = typed.poll(20, TimeUnit.MILLISECONDS);
            if (line != null) {
                prompt.obey(line);
            }
        }
    }

    /** On a thread of its own, because the room must be polled while the player thinks. */
    private static BlockingQueue<String> readLines() {
        BlockingQueue<String> typed = new LinkedBlockingQueue<>();
        BufferedReader keyboard = new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset()));
        Thread reader = new Thread(() -> {
            keyboard.lines().forEach(typed::add);
            typed.add("quit");
        });
        reader.setDaemon(true);
        reader.start();
        return typed;
    }
}
