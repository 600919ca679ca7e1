package io.tickwire.server.persistence;

import static java.time.Duration.ofSeconds;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Player;
import io.tickwire.game.Recipient;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.game.World;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.schema.Replicated;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestRoom;
import java.util.List;
import java.util.stream.Stream;

/** A game that lasts: a shared square, a house for each player, gold that they carry, and a chest in each room. */
public final class Village {
    @Replicated
    public record Gold(int count) {}

    @Replicated
    public record Chest(int count) {}

    @Replicated
    public record Log(List<String> lines) {}

    /** Takes from the chest, or with a negative count puts into it. */
    public record Take(int count) {}

    public record Give(String to, int count) {}

    public record Visit(String owner) {}

    public record GoToSquare() {}

    public record Plant(long seconds) {}

    public record Ripen() {}

    public record Post(String to, int count) {}

    public record Finish() {}

    public record Grant(int count) {}

    public record Finished(int chest) {}

    public static final int START = 100;

    private Village() {}

    public static RoomType.Builder square() {
        return common("square");
    }

    public static RoomType.Builder house() {
        return common("house")
                .persistent()
                .emptyTimeout(ofSeconds(3))
                .maxPlayers(2)
                .mayEnter((player, key) -> true)
                .onWake((world, slept) -> note(world, "slept " + slept.toMinutes()));
    }

    public static MatchRequest houseOf(String owner) {
        return MatchRequest.keyed("house", owner);
    }

    public static int gold(TestPlayer player) {
        return player.world().get(player.entity(), Gold.class).count;
    }

    public static int chest(TestRoom room) {
        return room.world().singleton(Chest.class).count;
    }

    public static List<String> log(TestRoom room) {
        return room.world().singleton(Log.class).lines;
    }

    public static void note(World world, String line) {
        world.setSingleton(new Log(Stream.concat(world.singleton(Log.class).lines.stream(), Stream.of(line))
                .toList()));
    }

    public static Gold add(World world, Entity player, int count) {
        Gold gold = new Gold(world.get(player, Gold.class).count + count);
        if (gold.count < 0) {
            throw new Refusal("poor", "Not enough gold");
        }
        world.set(player, gold);
        return gold;
    }

    private static Chest fill(World world, int count) {
        Chest chest = new Chest(world.singleton(Chest.class).count + count);
        world.setSingleton(chest);
        return chest;
    }

    private static RoomType.Builder common(String name) {
        return RoomType.named(name)
                .components(Chest.class, Log.class)
                .playerData(Gold.class)
                .onCreate(world -> {
                    world.setSingleton(new Chest(0));
                    world.setSingleton(new Log(List.of()));
                })
                .onJoin((world, player) ->
                        world.set(player, world.find(player, Gold.class).orElse(new Gold(START))))
                .command(Take.class, (world, player, take) -> {
                    fill(world, -take.count);
                    add(world, player, take.count);
                })
                .command(Give.class, (world, player, give) -> {
                    add(world, player, -give.count);
                    add(
                            world,
                            world.players().stream()
                                    .filter(other -> world.get(other, Player.class)
                                            .name()
                                            .equals(give.to))
                                    .findFirst()
                                    .orElseThrow(() -> new Refusal("absent", "Not here")),
                            give.count);
                })
                .command(Visit.class, (world, player, visit) -> world.transfer(player, houseOf(visit.owner)))
                .command(GoToSquare.class, (world, player, go) -> world.transfer(player, MatchRequest.type("square")))
                .onTransferRefused((world, player, reason) -> note(world, reason.code()))
                .command(
                        Plant.class,
                        (world, player, plant) -> world.at(world.now().plusSeconds(plant.seconds), new Ripen()))
                .effect(Ripen.class, (world, ripen) -> {
                    note(world, "ripe");
                    world.publish(ripen);
                })
                .command(Post.class, (world, player, post) -> {
                    world.send(Recipient.player(post.to), new Grant(post.count));
                    add(world, player, -post.count);
                })
                .command(Finish.class, (world, player, finish) -> world.close("over"))
                .onClose((world, reason) -> world.publish(new Finished(world.singleton(Chest.class).count)))
                .playerMessage(Grant.class, Gold.class, (world, player, grant) -> add(world, player, grant.count))
                .message(Grant.class, Chest.class, (world, grant) -> fill(world, grant.count));
    }
}
