package io.tickwire.testkit;

import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.schema.Replicated;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The smallest game that has state, an input, a command and an event, for tests of what surrounds a game. */
public final class Purse {
    @Replicated
    public record Coins(int count) {}

    public record Steer(@Max(1) int dx) {}

    public record Earn(@Positive int count) {}

    public record Balance(int count) {}

    public record Note(String text) {}

    private Purse() {}

    public static RoomType.Builder game() {
        return game("purse");
    }

    public static RoomType.Builder game(String name) {
        return RoomType.named(name)
                .tickRate(10)
                .components(Coins.class)
                .input(Steer.class)
                .events(Note.class)
                .onJoin((world, player) -> world.set(player, new Coins(0)))
                .command(Earn.class, Balance.class, (world, player, earn) -> {
                    int count = world.get(player, Coins.class).count() + earn.count();
                    world.set(player, new Coins(count));
                    return new Balance(count);
                });
    }

    /** As the player's own client sees them. */
    public static int coins(TestPlayer player) {
        return player.world().get(player.entity(), Coins.class).count();
    }

    public static List<String> notes(TestPlayer player) {
        return player.events(Note.class).stream().map(Note::text).toList();
    }

    /** The code of the final reason, or "open". */
    public static String ending(TestPlayer player) {
        return player.client().closeReason().map(Reason::code).orElse("open");
    }

    /** The code with which an action is refused, or "ok". */
    public static String refusalOf(Runnable action) {
        try {
            action.run();
            return "ok";
        } catch (Refusal refusal) {
            return refusal.code();
        }
    }

    /** The code with which a future has failed, or "ok", or "waiting". */
    public static String outcomeOf(CompletableFuture<?> future) {
        if (!future.isDone()) {
            return "waiting";
        }
        try {
            future.join();
            return "ok";
        } catch (CompletionException e) {
            if (e.getCause() instanceof Refusal refusal) {
                return refusal.code();
            }
            throw e;
        }
    }
}
