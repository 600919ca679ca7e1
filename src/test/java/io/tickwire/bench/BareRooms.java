package io.tickwire.bench;

import io.tickwire.bench.Scene.Body;
import io.tickwire.game.RoomType;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Times rooms without sockets for the harness in bench/, which gives bench/colyseus/bare.ts the same orders. */
public final class BareRooms {
    /** Rooms that are stepped together, and the world of the first. */
    private record Group(List<BareRoom> rooms, World world) {}

    /** A player gets a FullState only once in so many ticks. */
    private static final int TICKS_BETWEEN_REJOINS = 31;

    private final Map<String, Group> groups = new HashMap<>();

    private BareRooms() {}

    public static void main(String[] args) throws IOException {
        HarnessCommands.obey(new BareRooms()::obey);
    }

    private Object obey(String[] words) {
        double[] numbers =
                Arrays.stream(words).skip(2).mapToDouble(Double::parseDouble).toArray();
        if (words[0].equals("open")) {
            groups.put(
                    words[1], open((int) numbers[0], (int) numbers[1], (int) numbers[2], (int) numbers[3], numbers[4]));
            return true;
        }
        Group group = Objects.requireNonNull(groups.get(words[1]));
        return switch (words[0]) {
            case "tick" -> time(group, numbers[0], 0, BareRoom::tick);
            case "rejoin" -> time(group, numbers[0], TICKS_BETWEEN_REJOINS, BareRoom::rejoin);
            case "tape" -> tape(group, (int) numbers[0]);
            default -> throw new IllegalArgumentException("No such order: " + words[0]);
        };
    }

    /** With a radius, the viewers are among the movers. Without one they see everything and have no body. */
    private static Group open(int rooms, int entities, int movers, int viewers, double radius) {
        int bodies = radius > 0 ? viewers : 0;
        List<World> worlds = new ArrayList<>();
        RoomType.Builder builder =
                Scene.roomType(entities - bodies, movers - bodies).onCreate(worlds::add);
        if (radius > 0) {
            builder.visibility(Visibility.radius(Body.class, radius)).onJoin((world, player) -> {
                world.set(player, Scene.randomBody(world.random()));
                world.set(player, Scene.randomVelocity(world.random()));
            });
        }
        RoomType type = builder.build();
        List<BareRoom> opened = IntStream.range(0, rooms)
                .mapToObj(i -> new BareRoom(type, viewers))
                .toList();
        return new Group(opened, worlds.get(0));
    }

    private static Map<String, Double> time(Group group, double seconds, int untimed, ToLongFunction<BareRoom> step) {
        long end = System.nanoTime() + (long) (seconds * 1e9);
        double nanos = 0;
        double bytes = 0;
        int steps = 0;
        for (long now = System.nanoTime(); now < end; steps++) {
            if (untimed > 0) {
                rest(group, untimed);
                now = System.nanoTime();
            }
            long start = now;
            for (BareRoom room : group.rooms()) {
                bytes += step.applyAsLong(room);
            }
            now = System.nanoTime();
            nanos += now - start;
        }
        return Map.of("nanos", nanos / steps, "bytes", bytes / steps);
    }

    private static void rest(Group group, int ticks) {
        for (int i = 0; i < ticks; i++) {
            group.rooms().forEach(BareRoom::tick);
        }
    }

    private static Map<String, Object> tape(Group group, int ticks) {
        rest(group, TICKS_BETWEEN_REJOINS);
        List<byte[]> messages = group.rooms().get(0).tape(ticks);
        List<double[]> rows = new ArrayList<>();
        group.world()
                .query(Body.class)
                .forEach((entity, body) ->
                        rows.add(new double[] {(double) entity.id(), body.x(), body.y(), body.kind(), body.health()}));
        return Map.of(
                "messages",
                messages,
                "rows",
                rows,
                "eye",
                group.world().players().get(0).id());
    }
}
