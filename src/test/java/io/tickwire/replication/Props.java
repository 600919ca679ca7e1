package io.tickwire.replication;

import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Precision;
import io.tickwire.schema.Replicated;
import io.tickwire.schema.Replicated.To;
import io.tickwire.testkit.TestPlayer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The components and events of the games in these tests, and a few ways to look at what travels. */
final class Props {
    @Replicated
    record Position(
            @Precision(1.0 / 64) float x,
            @Precision(1.0 / 64) float y) {}

    @Replicated
    record Label(String text) {}

    @Replicated
    record Target(Entity entity) {}

    @Replicated(to = To.TEAM)
    record Plan(String text) {}

    @Replicated(to = To.OWNER)
    record Hand(List<String> cards) {}

    record Deck(String order) {}

    record Eye() {}

    record Personal() {}

    record Tactical() {}

    record Cloak(int seenByParity) {}

    record Bang(String text) {}

    record Ping() {}

    static final int TICK_RATE = 10;

    private Props() {}

    /** A game that hides nothing, so all its viewers share one diff. */
    static RoomType.Builder openGame() {
        return RoomType.named("game")
                .tickRate(TICK_RATE)
                .maxPlayers(200)
                .maxSpectators(200)
                .components(Position.class, Label.class, Target.class)
                .components(Deck.class, Eye.class, Personal.class, Tactical.class, Cloak.class)
                .events(Bang.class)
                .command(Ping.class, (world, player, ping) -> {});
    }

    /** The same with private components, so each viewer has a view of its own. */
    static RoomType.Builder privateGame() {
        return openGame().components(Plan.class, Hand.class);
    }

    /** The messages that a player gets from now on. */
    static List<ServerMessage> tap(TestPlayer player) {
        List<ServerMessage> messages = new ArrayList<>();
        player.tamper(body -> {
            messages.addAll(ServerMessage.decode(body));
            return List.of(body);
        });
        return messages;
    }

    static <M> List<M> only(Class<M> kind, List<ServerMessage> messages) {
        return messages.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Rewrites the messages of one kind that a player gets from now on. */
    static <M> void rewrite(TestPlayer player, Class<M> kind, Function<M, ServerMessage> change) {
        player.tamper(body -> {
            List<ServerMessage> messages = ServerMessage.decode(body);
            Packer out = new Packer().array(messages.size());
            for (ServerMessage message : messages) {
                out.raw((kind.isInstance(message) ? change.apply(kind.cast(message)) : message).encode());
            }
            return List.of(out.toBytes());
        });
    }

    static String textReceived(TestPlayer player) {
        return new String(player.bytesReceived(), StandardCharsets.ISO_8859_1);
    }

    /** One line for each callback that a player has for a type from now on. */
    static <T extends Record> List<String> callbacks(TestPlayer player, Class<T> type) {
        List<String> calls = new ArrayList<>();
        player.client().onEnter(type, (entity, value) -> calls.add("enter " + value));
        player.client().poll();
        calls.clear();
        player.client().onChange(type, (entity, before, after) -> calls.add("change " + before + " " + after));
        player.client().onExit(type, (entity, last, why) -> calls.add(why + " " + last));
        return calls;
    }
}
